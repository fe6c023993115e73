//! The teams whose score turns on the order of their members.

use serde_json::json;
use tiltyard_study::orders::Orders;

use super::Writeup;
use super::phrases::rounded;
use crate::document::Block;

pub(super) const ADVICE: &str =
    "Reorder its members, or let the players choose their leads with `team.chooseLeads`.";

pub(super) fn in_words(orders: &Orders) -> String {
    let ([worst, best], written) = (orders.extremes(), &orders.orders[0]);
    let others = [best, worst].into_iter().filter(|order| !std::ptr::eq(*order, written));
    let others: Vec<_> =
        others.map(|order| format!("{} with {} first", rounded(order.score), order.first)).collect();
    format!(
        "The order of {} matters: it scores {} as it is written, and {}.",
        orders.team,
        rounded(written.score),
        others.join(" or ")
    )
}

impl Writeup {
    pub fn add_orders(&mut self, all: &[Orders]) {
        if all.is_empty() {
            return;
        }
        self.document.blocks.extend(
            all.iter().map(|orders| Block::Warning(in_words(orders))).chain([Block::Aside(ADVICE.into())]),
        );
        if let Some(keys) = self.json.as_object_mut() {
            keys.insert("orders".into(), json!(all));
        }
    }
}
