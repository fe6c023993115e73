//! Events, the triggers that listen to them, and the effects that those run.

pub(crate) mod delays;
pub(crate) mod effects;
pub(crate) mod estimates;
pub(crate) mod events;
pub(crate) mod passives;
pub(crate) mod values;
