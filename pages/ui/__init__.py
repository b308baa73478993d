"""What the pages share: the workspace, the sidebar, the charts and the components' mount."""
