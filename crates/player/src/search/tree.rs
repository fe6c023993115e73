//! One side's tree of its own choices. It holds nothing of the other side's, or of the dice, so no choice
//! in it can depend on what that side could not know.

use tiltyard_battle::engine::UnitId;

/// The weight of the bonus for a choice that has been tried little, beside values from 0 to 1.
const EXPLORATION: f64 = 0.4;

/// A choice, as it is known from one playout to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChoiceKey {
    /// The actor, the move's address, and the target.
    Move(UnitId, usize, Option<UnitId>),
    /// A switch or a replacement.
    Enter(UnitId),
    Pass,
}

#[derive(Debug)]
struct Node {
    key: ChoiceKey,
    visits: u32,
    /// The sum of the playouts' values.
    total: f64,
    first_child: Option<usize>,
    next_sibling: Option<usize>,
}

#[derive(Debug, Default)]
pub struct Tree {
    nodes: Vec<Node>,
    /// The nodes of the running playout, from the root.
    path: Vec<usize>,
}

impl Tree {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.nodes.push(Node {
            key: ChoiceKey::Pass,
            visits: 0,
            total: 0.0,
            first_child: None,
            next_sibling: None,
        });
        self.path.clear();
        self.path.push(0);
    }

    fn here(&self) -> usize {
        self.path.last().copied().unwrap_or(0)
    }

    /// Whether the playout has come to a new node, past which it goes by the `normal` level.
    pub fn is_past_leaf(&self) -> bool {
        self.path.len() > 1 && self.nodes[self.here()].visits == 0
    }

    fn child(&self, key: ChoiceKey) -> Option<usize> {
        std::iter::successors(self.nodes[self.here()].first_child, |&at| self.nodes[at].next_sibling)
            .find(|&at| self.nodes[at].key == key)
    }

    pub fn visits(&self, key: ChoiceKey) -> u32 {
        self.child(key).map_or(0, |at| self.nodes[at].visits)
    }

    /// Of choices with their priors, the best by its mean value and a bonus for having been tried too little.
    pub fn select(&self, options: &[(f64, ChoiceKey)]) -> ChoiceKey {
        let parent = &self.nodes[self.here()];
        let (usual, spread) = (
            parent.total / f64::from(parent.visits.max(1)),
            EXPLORATION * f64::from(parent.visits + 1).sqrt(),
        );
        let scores = options.iter().rev().map(|&(prior, key)| {
            let (visits, total) =
                self.child(key).map_or((0, 0.0), |at| (self.nodes[at].visits, self.nodes[at].total));
            ((total + usual + spread * prior) / f64::from(visits + 1), key)
        });
        scores.max_by(|one, other| one.0.total_cmp(&other.0)).map_or(ChoiceKey::Pass, |(_, key)| key)
    }

    pub fn descend(&mut self, key: ChoiceKey) {
        let here = self.here();
        let child = self.child(key).unwrap_or_else(|| {
            let at = self.nodes.len();
            let next_sibling = self.nodes[here].first_child.replace(at);
            self.nodes.push(Node { key, visits: 0, total: 0.0, first_child: None, next_sibling });
            at
        });
        self.path.push(child);
    }

    /// Ends a playout that was worth so much to this side, from 0 to 1.
    pub fn back_up(&mut self, value: f64) {
        for &at in &self.path {
            self.nodes[at].visits += 1;
            self.nodes[at].total += value;
        }
        self.path.truncate(1);
    }
}
