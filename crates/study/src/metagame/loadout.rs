//! The loadouts that a species can have, and the small changes that lead from one to another.

use tiltyard_battle::engine::Stream;
use tiltyard_game::ir::{AbilityId, Game, ItemId, Member, MoveId, SpeciesId, StatId, StatusId};
use tiltyard_game::vocabulary::StatusKind;

use crate::teams::random;

/// Something that a loadout has or has not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    Form(usize),
    Ability(AbilityId),
    Item(ItemId),
    Attachment(StatusId),
    Move(MoveId),
}

#[inline]
pub(super) fn parts(member: &Member) -> impl Iterator<Item = Part> {
    let single = [
        member.form.map(Part::Form),
        member.ability.map(Part::Ability),
        member.item.map(Part::Item),
        member.attachment.map(Part::Attachment),
    ];
    single.into_iter().flatten().chain(member.moves.iter().copied().map(Part::Move))
}

/// Makes legal loadouts, at one level.
pub(super) struct Builder<'g> {
    pub game: &'g Game,
    pub level: i32,
    pub attachments: Vec<StatusId>,
}

impl<'g> Builder<'g> {
    pub fn new(game: &'g Game, level: Option<i32>) -> Self {
        let attachments = game.statuses.entries().filter(|(_, status)| status.kind == StatusKind::Attachment);
        Self {
            game,
            level: level.unwrap_or(game.team_rules.level),
            attachments: attachments.map(|(id, _)| id).collect(),
        }
    }

    pub fn random(&self, species: SpeciesId, dice: &mut Stream) -> Member {
        let member = random::member(self.game, species, self.level, dice);
        in_order(Member { attachment: self.attachment(dice), ..member })
    }

    /// How many things there are to weigh up in a loadout of that species.
    pub fn choices(&self, id: SpeciesId) -> usize {
        let (species, rules) = (&self.game.species[id], &self.game.team_rules);
        let stats = if rules.points_total.min(rules.points_per_stat) > 0 { self.game.stats.len() } else { 0 };
        let one_of = [
            species.abilities.len(),
            self.game.allowed.items.len(),
            self.attachments.len() + 1,
            species.furthest(self.level).count(),
            stats,
        ];
        let moves = if species.moves.len() > rules.max_moves { species.moves.len() } else { 0 };
        one_of.into_iter().chain([moves]).map(|options| options.saturating_sub(1)).sum()
    }

    /// Going without is one of the options.
    fn attachment(&self, dice: &mut Stream) -> Option<StatusId> {
        self.attachments.get(dice.below(self.attachments.len() + 1)).copied()
    }

    /// With one thing changed, if anything can be. A change is about as likely as the one that undoes it.
    pub fn changed(&self, member: &Member, dice: &mut Stream) -> Member {
        let (game, species, mut member) = (self.game, &self.game.species[member.species], member.clone());
        let [moves, abilities, items] = [
            species.moves.len().saturating_sub(member.moves.len()),
            species.abilities.len().saturating_sub(1),
            game.allowed.items.len().saturating_sub(1),
        ];
        let mut pick = {
            let odds = [
                member.moves.len().min(moves),
                abilities.min(1),
                items.min(1),
                self.attachments.len().min(1),
                2 * member.points.len().min(1),
                usize::from(species.furthest(self.level).count() > 1),
            ];
            let mut left = dice.below(odds.iter().sum());
            odds.into_iter().map(move |odds| {
                let is_picked = left < odds;
                left = left.wrapping_sub(odds);
                is_picked
            })
        };
        match pick.position(|is_picked| is_picked) {
            Some(0) => {
                let unknown = species
                    .moves_at(self.level, member.form)
                    .into_iter()
                    .filter(|id| !member.moves.contains(id));
                if let Some(id) = dice.pick(unknown) {
                    let slot = dice.below(member.moves.len());
                    member.moves[slot] = id;
                }
            }
            Some(1) => {
                let others = species
                    .abilities_at(self.level, member.form)
                    .into_iter()
                    .filter(|&id| Some(id) != member.ability);
                member.ability = dice.pick(others).or(member.ability);
            }
            Some(2) => {
                member.item =
                    dice.pick(game.allowed.items.iter().copied().filter(|&id| Some(id) != member.item))
            }
            Some(3) => member.attachment = self.attachment(dice),
            Some(4) => self.move_points(&mut member.points, dice),
            Some(_) => {
                let form = dice.pick(species.furthest(self.level).filter(|&form| Some(form) != member.form));
                let kept: Vec<_> = parts(&member)
                    .filter(|part| !matches!(part, Part::Form(_)))
                    .chain(form.map(Part::Form))
                    .collect();
                member = self.with_parts(member.species, |part| kept.contains(&part), member.points, dice);
            }
            None => {}
        }
        in_order(member)
    }

    /// From one stat to another: as many as can be, or some of those.
    fn move_points(&self, points: &mut Vec<(StatId, i32)>, dice: &mut Stream) {
        let from = dice.below(points.len());
        let Some(stat) = dice.pick(self.game.stats.ids().filter(|&stat| stat != points[from].0)) else {
            return;
        };
        let to = points.iter().position(|&(own, _)| own == stat).unwrap_or_else(|| {
            points.push((stat, 0));
            points.len() - 1
        });
        let most = points[from].1.min(self.game.team_rules.points_per_stat - points[to].1);
        let moved = if dice.below(2) == 0 { most } else { most.min(1 + dice.below(most as usize) as i32) };
        points[from].1 -= moved;
        points[to].1 += moved;
    }

    /// A loadout with all the parts that are wanted and legal, and random ones for the rest.
    pub fn with_parts(
        &self,
        id: SpeciesId,
        is_wanted: impl Fn(Part) -> bool,
        points: Vec<(StatId, i32)>,
        dice: &mut Stream,
    ) -> Member {
        let (game, species, drawn) = (self.game, &self.game.species[id], self.random(id, dice));
        let form = species.furthest(self.level).find(|&form| is_wanted(Part::Form(form))).or(drawn.form);
        let abilities = species.abilities_at(self.level, form);
        let (mut moves, mut others): (Vec<_>, Vec<_>) =
            species.moves_at(self.level, form).into_iter().partition(|&id| is_wanted(Part::Move(id)));
        let rules = &game.team_rules;
        moves.truncate(rules.max_moves);
        while moves.len() < rules.max_moves && !others.is_empty() {
            moves.push(others.swap_remove(dice.below(others.len())));
        }
        let total =
            |points: &[(StatId, i32)]| points.iter().map(|&(_, points)| i64::from(points)).sum::<i64>();
        let fits = total(&points) == total(&drawn.points)
            && points.iter().all(|&(_, points)| points <= rules.points_per_stat);
        in_order(Member {
            names: species.names_in(form),
            form,
            ability: abilities
                .iter()
                .copied()
                .find(|&id| is_wanted(Part::Ability(id)))
                .or_else(|| dice.pick(abilities.iter().copied())),
            item: game.allowed.items.iter().copied().find(|&id| is_wanted(Part::Item(id))).or(drawn.item),
            attachment: self.attachments.iter().copied().find(|&id| is_wanted(Part::Attachment(id))),
            moves,
            points: if fits { points } else { drawn.points },
            ..drawn
        })
    }
}

/// So that equal loadouts are equal members.
fn in_order(mut member: Member) -> Member {
    member.moves.sort_unstable();
    member.points.retain(|&(_, points)| points > 0);
    member.points.sort_unstable();
    member
}
