//! Searches among teams. The winner of a search was lucky as well as good, so it is always
//! measured again on fresh dice.

mod elimination;
mod evolution;
mod exploit;
mod loadouts;
mod mutation;

pub(crate) use evolution::Search;
pub use exploit::{EXPLOIT_NAME, Exploit, ExploitPlan, USUAL_GENERATIONS};
pub use loadouts::{CANDIDATES, LoadoutRange};
pub(crate) use loadouts::{best_loadout, loadout_range};
