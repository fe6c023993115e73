//! The game's arithmetic outside a battle, for the bounds that are checked and the figures that are shown. Battles
//! run on the formulas in `native`; a test holds the two together.

use tiltyard_game::vocabulary::Key;

use super::{Books, View};
use crate::dialect::hexarena::vocabulary::{
    Book, LEVEL_CAP, Mode, combat, curve, curves, grant, modifier, modifiers, passive, progression, skill,
    stats, status,
};

/// The attack and the defence at which skills are compared.
pub const REFERENCE: [i64; 2] = [800, 400];

fn mul_div(a: i64, b: i64, c: i64) -> i64 {
    const MOST: i128 = 1 << 53;
    (i128::from(a) * i128::from(b)).checked_div(c.into()).unwrap_or(0).clamp(-MOST, MOST) as i64
}

fn saturate(gap: i64, push: i64) -> i64 {
    if gap > 0 { mul_div(gap, push, gap + push) } else { 0 }
}

/// `line` is a block of curves.
pub fn stat_at(line: View, stat: &Key, level: i64) -> i64 {
    let [base, max] = [&curve::BASE, &curve::MAX].map(|key| line.get(stat).int(key));
    base + mul_div(max - base, level - 1, i64::from(LEVEL_CAP) - 1)
}

impl Books {
    fn constant(&self) -> i64 {
        self.book(Book::Combat).int(&combat::DEFENSE_CONSTANT)
    }

    pub fn budget(&self) -> i64 {
        self.book(Book::Progression).int(&progression::MAX_EFFECTIVE_HP)
    }

    /// By the key of that name in any block of stats or curves.
    pub fn ceiling(&self, stat: &Key) -> i64 {
        let own = stats::BLOCK.keys.iter().find(|key| key.name == stat.name);
        own.map_or(0, |key| self.book(Book::Progression).get(&progression::CEILINGS).int(key))
    }

    /// One neutral strike of the reference attack.
    pub fn strike(&self, power: i64, defense: i64) -> i64 {
        let damage = mul_div(REFERENCE[0] * power, self.constant(), 1000 * (self.constant() + defense));
        if power > 0 { damage.max(self.book(Book::Combat).int(&combat::MINIMUM_DAMAGE)) } else { 0 }
    }

    /// All the fixed strikes of a skill on the reference defence, with more power for each.
    pub fn damage_of(&self, skill: View, bonus: i64) -> i64 {
        let defense = mul_div(REFERENCE[1], 1000 - skill.int(&skill::PIERCE), 1000);
        self.strike(skill.int(&skill::POWER) + bonus, defense) * skill.count(&skill::STRIKES)
    }

    pub fn effective_hp(&self, hp: i64, defense: i64) -> i64 {
        mul_div(hp, 1000, mul_div(self.constant(), 1000, self.constant() + defense).max(1))
    }

    /// A defence under so many stacks of each status.
    pub fn defense_under<'a>(&self, base: i64, held: impl IntoIterator<Item = (View<'a>, i64)>) -> i64 {
        let mut sums = [0_i64; 2];
        for (status, stacks) in held {
            for each in status
                .list(&status::MODIFIERS)
                .filter(|modifier| modifier.text(&modifier::TARGET) == stats::DEFENSE.name)
            {
                let sum = &mut sums[usize::from(each.word(&modifier::MODE) == Some(Mode::Flat))];
                *sum = (*sum + each.int(&modifier::BY) * stacks.min(status.int(&status::MAX_STACKS)))
                    .clamp(-1 << 40, 1 << 40);
            }
        }
        let (raw, limits) = (mul_div(base + sums[1], 1000 + sums[0], 1000), self.book(Book::Modifiers));
        if raw > base {
            base + saturate(
                mul_div(self.ceiling(&stats::DEFENSE), limits.int(&modifiers::HEADROOM), 1000) - base,
                raw - base,
            )
        } else {
            (base - saturate(base - mul_div(base, limits.int(&modifiers::FLOOR_FRACTION), 1000), base - raw))
                .max(1)
        }
    }

    /// The effective health of a block of curves at a level, with what a trait grants all the time.
    pub fn spent(&self, line: View, level: i64, held: Option<View>) -> i64 {
        let grants = held
            .filter(|passive| !passive.has(&passive::WHILE))
            .into_iter()
            .flat_map(|passive| passive.list(&passive::GRANTS));
        let statuses = grants.filter_map(|grant| {
            Some((self.find(Book::Statuses, grant.text(&grant::STATUS))?, grant.count(&grant::STACKS)))
        });
        self.effective_hp(
            stat_at(line, &curves::HP, level),
            self.defense_under(stat_at(line, &curves::DEFENSE, level), statuses),
        )
    }
}
