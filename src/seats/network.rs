//! Where the seats are served, and the names that they answer to.
//!
//! Invariant: nothing here connects to anything, or asks a name server.

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr},
    str::FromStr,
};

use hyper::{Uri, http::uri::Authority};

use crate::campaign::view::Network;

/// Interfaces whose names start so belong to a VPN, a container or a virtual machine. Windows
/// gives names such as "VMware Network Adapter".
const VIRTUAL: [&str; 20] = [
    "br-",
    "bridge",
    "docker",
    "lxc",
    "lxd",
    "nordlynx",
    "podman",
    "tailscale",
    "tap",
    "tun",
    "utun",
    "vbox",
    "veth",
    "vir",
    "vmnet",
    "vmware",
    "wg",
    "zerotier",
    "zt",
    "openvpn",
];

/// Where the GM asks for the seats to be served.
#[derive(Clone, Debug)]
pub struct Endpoint {
    pub socket: SocketAddr,
    pub url: Option<PublicUrl>,
}

/// What phones are told in place of the socket's address, as behind a tunnel.
#[derive(Clone, Debug)]
pub struct PublicUrl {
    text: String,
    host: String,
}

/// The hosts that a request may name. Any other is a page elsewhere whose name has been pointed at
/// this computer.
pub(super) struct Hosts(Vec<String>);

/// This computer's addresses, with the likeliest to be the table's network first.
pub(super) fn networks() -> Vec<Network> {
    let working = working_interfaces().map(|interface| {
        (interface.is_p2p(), Network { address: interface.ip(), interface: interface.name })
    });
    let mut all: Vec<_> = working.filter(|(_, network)| network.address.is_ipv4()).collect();
    all.sort_by_key(rank);
    all.into_iter().map(|(_, network)| network).collect()
}

/// Whether this computer is still on the network that gave it this address.
pub(super) fn has_address(address: IpAddr) -> bool {
    address.is_loopback() || working_interfaces().any(|interface| interface.ip() == address)
}

fn working_interfaces() -> impl Iterator<Item = if_addrs::Interface> {
    let all = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    all.filter(|interface| interface.is_loopback() || interface.is_oper_up())
}

/// A link from point to point is a VPN's, whatever it is called.
fn rank((is_p2p, Network { interface, address }): &(bool, Network)) -> (bool, bool, bool) {
    let is_home = matches!(address, IpAddr::V4(it) if it.is_private());
    // On Windows, VirtualBox's own network is called "Ethernet 2" or the like.
    let is_virtual = VIRTUAL.iter().any(|it| interface.to_lowercase().starts_with(it))
        || *address == IpAddr::from([192, 168, 56, 1]);
    (address.is_loopback(), *is_p2p || is_virtual, !is_home)
}

impl Endpoint {
    /// What a phone is to open.
    pub(super) fn address(&self) -> String {
        let own = || format!("http://{}", SocketAddr::new(self.own_address(), self.socket.port()));
        self.url.as_ref().map_or_else(own, |url| url.text.clone())
    }

    pub(super) fn own_address(&self) -> IpAddr {
        self.addresses().first().copied().unwrap_or(Ipv4Addr::LOCALHOST.into())
    }

    pub(super) fn hosts(&self) -> Hosts {
        let addresses = self.addresses().into_iter().map(|it| match it {
            IpAddr::V4(it) => it.to_string(),
            IpAddr::V6(it) => format!("[{it}]"),
        });
        let named = self.url.iter().map(|url| url.host.clone());
        Hosts(addresses.chain(named).chain(["localhost".to_owned()]).collect())
    }

    fn addresses(&self) -> Vec<IpAddr> {
        match self.socket.ip() {
            all if all.is_unspecified() => networks().into_iter().map(|it| it.address).collect(),
            one => vec![one],
        }
    }
}

impl Hosts {
    /// The port is not looked at, as a tunnel may change it.
    pub fn accepts(&self, authority: &str) -> bool {
        let named = authority.parse::<Authority>();
        named.is_ok_and(|named| self.0.iter().any(|it| it.eq_ignore_ascii_case(named.host())))
    }
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let uri = text.parse::<Uri>().ok();
        let uri = uri.filter(|it| matches!(it.scheme_str(), Some("http" | "https")));
        let host = uri.as_ref().filter(|it| it.path() == "/").and_then(Uri::host);
        let host = host.ok_or("give a web address with no path, such as https://table.example")?;
        Ok(Self { text: text.to_owned(), host: host.to_owned() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_home_network_comes_before_tunnels_and_this_computer() {
        let mut all = [
            ("lo", [127, 0, 0, 1]),
            ("tailscale0", [100, 64, 0, 7]),
            ("docker0", [172, 17, 0, 1]),
            ("vEthernet (WSL)", [172, 20, 0, 1]),
            ("Ethernet 2", [192, 168, 56, 1]),
            ("office", [10, 8, 0, 2]),
            ("wlan0", [192, 168, 1, 20]),
        ]
        .map(|(name, address)| {
            (name == "office", Network { interface: name.into(), address: address.into() })
        });
        all.sort_by_key(rank);
        let names = all.map(|(_, network)| network.interface);
        assert_eq!(
            names,
            ["wlan0", "docker0", "vEthernet (WSL)", "Ethernet 2", "office", "tailscale0", "lo"]
        );
    }

    #[test]
    fn an_address_that_no_interface_has_is_gone() {
        assert!(networks().iter().all(|network| has_address(network.address)));
        assert!(!has_address([203, 0, 113, 77].into()));
    }

    #[test]
    fn only_the_served_and_the_named_hosts_are_accepted() {
        let url = "https://Table.example".parse().ok();
        let hosts = Endpoint { socket: "[::1]:7824".parse().unwrap(), url }.hosts();
        for good in ["[::1]:7824", "localhost:9", "table.example"] {
            assert!(hosts.accepts(good), "{good}");
        }
        for bad in ["", "127.0.0.1:7824", "localhost.example", "localhost@other.example"] {
            assert!(!hosts.accepts(bad), "{bad}");
        }
        assert!("table.example".parse::<PublicUrl>().is_err());
    }
}
