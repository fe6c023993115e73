//! A room's connections. There are only so many, and a stranger's lasts only a moment.

use std::collections::BTreeMap;
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use crate::link::Link;

/// Of a guest's message. The longest holds a team.
const MOST_BYTES: u64 = 64 << 10;
/// Connections that have yet to give the code. One more ends the oldest, so that idle ones cannot bar the door.
const MOST_STRANGERS: usize = 32;
const TIME_TO_KNOCK: Duration = Duration::from_secs(5);
const TICK: Duration = Duration::from_millis(10);
/// For the guests to read the last news.
const FAREWELL: Duration = Duration::from_secs(5);

pub type PeerId = u64;
/// A line, or `None` when the connection has ended.
type Heard = (PeerId, Option<Vec<u8>>);

pub struct Switchboard {
    listener: TcpListener,
    /// With the time at which a stranger came.
    peers: BTreeMap<PeerId, (Link, Option<Instant>)>,
    next_id: PeerId,
    tell: SyncSender<Heard>,
    heard: Receiver<Heard>,
}

impl Switchboard {
    /// The listener must not block.
    pub fn new(listener: TcpListener) -> Self {
        let (tell, heard) = sync_channel(64);
        Self { listener, peers: BTreeMap::new(), next_id: 0, tell, heard }
    }

    /// Waits a moment for a peer to say something.
    pub fn poll(&mut self) -> Option<Heard> {
        if let Ok((stream, _)) = self.listener.accept() {
            let (id, tell) = (self.next_id, self.tell.clone());
            self.next_id += 1;
            let link = Link::open(stream, MOST_BYTES, move |line| tell.send((id, line)).is_ok());
            self.peers.extend(link.map(|link| (id, (link, Some(Instant::now())))));
        }
        let strangers: Vec<_> =
            self.peers.iter().rev().filter_map(|(&id, (_, came))| Some((id, (*came)?))).collect();
        for (newer, (id, came)) in strangers.into_iter().enumerate() {
            if newer >= MOST_STRANGERS || came.elapsed() > TIME_TO_KNOCK {
                self.close(id);
            }
        }
        self.heard.recv_timeout(TICK).ok().filter(|(id, _)| self.peers.contains_key(id))
    }

    pub fn admit(&mut self, id: PeerId) {
        self.peers.entry(id).and_modify(|(_, came)| *came = None);
    }

    /// Those that have been admitted.
    pub fn guests(&self) -> impl Iterator<Item = PeerId> {
        self.peers.iter().filter(|(_, (_, came))| came.is_none()).map(|(&id, _)| id)
    }

    pub fn send(&self, id: PeerId, lines: Arc<str>) {
        self.peers.get(&id).into_iter().for_each(|(link, _)| link.send(Arc::clone(&lines)));
    }

    /// After what it has been sent.
    pub fn close(&mut self, id: PeerId) {
        self.peers.remove(&id);
    }

    /// Waits for the guests to hang up.
    pub fn finish(&mut self) {
        let began = Instant::now();
        while self.guests().next().is_some() && began.elapsed() < FAREWELL {
            if let Ok((id, None)) = self.heard.recv_timeout(TICK) {
                self.close(id);
            }
        }
    }
}
