"""Which of this computer's addresses a class is likeliest to reach."""

import re
import socket
from ipaddress import IPv4Address

import psutil

# What Linux, macOS and Windows call the adapters of virtual machines, containers and VPNs.
_VIRTUAL_NAME = re.compile(
    r"^(br-|bridge|lx[cd]br|virbr|veth|vnic|u?tun|tap|wg|zt|ppp|cni)"
    r"|docker|podman|vmnet|vmware|vbox|virtual|vpn|tailscale|wireguard|zerotier",
    re.IGNORECASE,
)
# Windows may call such an adapter just "Ethernet 2", but its hardware address gives it away:
# these are the host's side of VMware, VirtualBox and Parallels.
_VIRTUAL_HARDWARE = re.compile(r"00.50.56.c0|0a.00.27|00.1c.42.00.00", re.IGNORECASE)


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses that others could reach, the likeliest first."""
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    doubts = {}
    for name, links in psutil.net_if_addrs().items():
        hardware = [link.address for link in links if link.family == psutil.AF_LINK]
        virtual = bool(_VIRTUAL_NAME.search(name)) or any(map(_VIRTUAL_HARDWARE.match, hardware))
        for address in [IPv4Address(a.address) for a in links if a.family == socket.AF_INET]:
            if name in up and not (address.is_loopback or address.is_link_local):
                # A computer is number 1 on a network of its own making, and seldom on a school's.
                doubts[str(address)] = virtual, address.packed[-1] == 1
    return sorted(doubts, key=doubts.__getitem__)
