//! Fights: choosing who meets whom, a battle on this machine, and one in a room.

mod lobby;
mod local;
mod menu;
mod remote;
mod stage;

pub use lobby::{Lobby, in_workbench, play};
pub use remote::{attend, join};
