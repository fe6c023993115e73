//! What can happen to a monster or to the field. Each file has one mechanism: its part of the state, and its rules.

pub(crate) mod bags;
pub(crate) mod decoys;
pub(crate) mod fields;
pub(crate) mod grants;
pub(crate) mod health;
pub(crate) mod imitation;
pub(crate) mod items;
pub(crate) mod resources;
pub(crate) mod stacks;
pub(crate) mod stages;
pub(crate) mod stats;
pub(crate) mod statuses;
pub(crate) mod summons;
pub(crate) mod switching;
pub(crate) mod typing;
