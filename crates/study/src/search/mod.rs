//! Searches among teams. The winner of a search was lucky as well as good, so it is always
//! measured again on fresh dice.

mod exploit;
mod loadouts;
mod mutation;
mod race;

pub use exploit::{Exploit, Exploration, USUAL_GENERATIONS};
pub use loadouts::{CANDIDATES, LoadoutRange, best_loadout, loadout_range};
