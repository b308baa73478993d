"""What the pages need from a run of the script, and Streamlit has no public call for."""

from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile


def browser_holds(key: str) -> bool:
    """Whether the browser sent this widget's value.

    If it did, setting the value again would wipe what is being typed there. If not, as in a closed
    popover, the widget has missed any value that was set earlier.
    """
    run = get_script_run_ctx()
    held = run.session_state._state if run else None
    return held is not None and held._get_widget_id(key) in held._new_widget_state.states


def is_fragment_run() -> bool:
    run = get_script_run_ctx()
    return bool(run and run.fragment_ids_this_run)


def take_upload(file: object) -> tuple[str, bytes] | None:
    """An uploader's file, if any, which Streamlit would otherwise hold until the visitor leaves."""
    if not isinstance(file, UploadedFile):
        return None
    if run := get_script_run_ctx():
        run.uploaded_file_mgr.remove_file(run.session_id, file.file_id)  # type: ignore[attr-defined]
    return file.name, file.getvalue()


def session_id() -> str:
    """The visitor whom this thread serves. It is empty outside a run of the script."""
    run = get_script_run_ctx(suppress_warning=True)
    return run.session_id if run else ""
