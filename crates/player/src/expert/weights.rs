//! An [`Expert`] apart from its game, with its weights under the names of what they are for.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize};
use tiltyard_game::ir::Game;

use super::Expert;
use super::layout::{Layout, Owner, common_features};
use super::network::{Network, Row, WIDTH};

/// A weight is kept as a whole number of these, so that it is read back exactly.
const UNIT: f32 = 1.0 / 4096.0;

/// Rows of weights. A row of zeros is empty.
type Rows = Vec<Vec<i16>>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Weights {
    policy: NetworkWeights,
    value: NetworkWeights,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct NetworkWeights {
    /// By the name of a feature that every game has.
    common: BTreeMap<String, Rows>,
    /// By kind, each entry's id and rows, in the game's order.
    entries: BTreeMap<String, Vec<(String, Rows)>>,
}

impl Expert {
    pub fn weights(&self, game: &Game) -> Weights {
        let of = |network| NetworkWeights::of(network, game, &self.layout);
        Weights { policy: of(&self.policy), value: of(&self.value) }
    }
}

impl Weights {
    /// For any version of the game that it was trained on. It knows an entry that is new only by what that does.
    pub fn expert(&self, game: &Game) -> Expert {
        let layout = Layout::of(game);
        Expert {
            policy: self.policy.network(game, &layout),
            value: self.value.network(game, &layout),
            layout,
        }
    }
}

impl NetworkWeights {
    fn of(network: &Network, game: &Game, layout: &Layout) -> Self {
        let rows = |start: u32, count: u32| -> Rows {
            let whole = |row: &Row| row.0.map(|weight| libm::roundf(weight / UNIT) as i16);
            let rows = network.rows[start as usize..][..count as usize].iter().map(whole);
            rows.map(|row| if row == [0; WIDTH] { Vec::new() } else { row.into() }).collect()
        };
        let entries = Owner::ALL.map(|owner| {
            let ids = owner.ids(game).into_iter().enumerate();
            let each =
                ids.map(|(at, id)| (game.texts[id].into(), rows(layout.row_at(owner, at), owner.rows())));
            (owner.word().into(), each.collect())
        });
        Self {
            common: common_features(layout).map(|(name, start, count)| (name, rows(start, count))).collect(),
            entries: entries.into(),
        }
    }

    fn network(&self, game: &Game, layout: &Layout) -> Network {
        let mut network = Network { rows: vec![Row::ZERO; layout.rows as usize] };
        let mut fill = |start: u32, count: u32, rows: Option<&Rows>| {
            for (row, stored) in
                network.rows[start as usize..][..count as usize].iter_mut().zip(rows.into_iter().flatten())
            {
                row.0.iter_mut().zip(stored).for_each(|(weight, &whole)| *weight = f32::from(whole) * UNIT);
            }
        };
        common_features(layout).for_each(|(name, start, count)| fill(start, count, self.common.get(&name)));
        for owner in Owner::ALL {
            let stored = self.entries.get(owner.word()).map_or(&[][..], Vec::as_slice);
            let ids: Vec<_> = owner.ids(game).into_iter().map(|id| &game.texts[id]).collect();
            let by_id: HashMap<_, _> = stored.iter().map(|(id, rows)| (id.as_str(), rows)).collect();
            let present: HashSet<_> = ids.iter().copied().collect();
            for (at, id) in ids.iter().enumerate() {
                // An entry that stands in the place of one that is gone has been renamed.
                let renamed = || {
                    stored.get(at).filter(|(old, _)| stored.len() == ids.len() && !present.contains(&**old))
                };
                let rows = by_id.get(id).copied().or_else(|| Some(&renamed()?.1));
                fill(layout.row_at(owner, at), owner.rows(), rows);
            }
        }
        network
    }
}
