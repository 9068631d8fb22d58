//! Where the table listens, and the links that lead to it.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, TcpListener};

use rand::TryRng;
use rand::rngs::SysRng;

use super::{Serve, failed};
use crate::rules::{Refusal, RefusalKind};

/// A usual port, so that the players' bookmarks keep working.
const USUAL_PORT: u16 = 8411;

pub fn listen(options: &Serve) -> Result<TcpListener, Refusal> {
    let address = if options.lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    let port = options.port.unwrap_or(USUAL_PORT);
    match TcpListener::bind((address, port)) {
        Ok(listener) => Ok(listener),
        Err(_) if options.port.is_none() => TcpListener::bind((address, 0)).map_err(failed),
        Err(error) => {
            let cause = match error.kind() {
                ErrorKind::AddrInUse => "is in use, perhaps by another Woundbook".to_owned(),
                _ => format!("cannot be used: {error}"),
            };
            Err(Refusal::new(RefusalKind::Invalid, format!("Port {port} {cause}."))
                .hint("Choose another with --port, or let --port 0 pick a free one."))
        }
    }
}

pub struct Links {
    pub(super) token: String,
    pub(super) lan_gm: bool,
    port: u16,
    /// This machine on the local network, likeliest first. Empty without `--lan`.
    lan: Vec<Ipv4Addr>,
    /// What the GM should know about them.
    pub notices: Vec<String>,
}

impl Links {
    pub(super) fn new(options: &Serve, port: u16) -> Result<Self, Refusal> {
        let mut secret = [0; 16];
        SysRng.try_fill_bytes(&mut secret).map_err(failed)?;
        let lan = if options.lan { lan_addresses() } else { Vec::new() };
        let notices = [
            (options.port.is_none() && port != USUAL_PORT)
                .then(|| format!("Port {USUAL_PORT} is in use, so the table is on port {port}.")),
            (options.lan && lan.is_empty())
                .then(|| "This computer is on no network, so only it can reach the table.".to_owned()),
        ];
        Ok(Self {
            token: format!("{:032x}", u128::from_le_bytes(secret)),
            lan_gm: options.lan_gm,
            port,
            lan,
            notices: notices.into_iter().flatten().collect(),
        })
    }

    pub fn gm(&self) -> String {
        self.gm_at(Ipv4Addr::LOCALHOST)
    }

    /// For a GM on a tablet.
    pub fn gm_on_lan(&self) -> Option<String> {
        self.lan.first().filter(|_| self.lan_gm).map(|&address| self.gm_at(address))
    }

    fn gm_at(&self, address: Ipv4Addr) -> String {
        format!("http://{address}:{}/?token={}", self.port, self.token)
    }

    /// Never empty, and the likeliest first.
    pub fn players(&self) -> Vec<String> {
        let addresses = if self.reach_the_lan() { &self.lan[..] } else { &[Ipv4Addr::LOCALHOST] };
        addresses.iter().map(|address| format!("http://{address}:{}/players", self.port)).collect()
    }

    pub fn reach_the_lan(&self) -> bool {
        !self.lan.is_empty()
    }
}

fn lan_addresses() -> Vec<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let mut addresses: Vec<Ipv4Addr> = interfaces
        .iter()
        .filter_map(|interface| match interface.ip() {
            IpAddr::V4(address) if !address.is_loopback() && !address.is_link_local() => Some(address),
            _ => None,
        })
        .collect();
    // Home routers hand out 192.168 and 10, where 172 is mostly a bridge for containers.
    addresses
        .sort_by_key(|address| [192, 10].iter().position(|&first| first == address.octets()[0]).unwrap_or(2));
    addresses
}
