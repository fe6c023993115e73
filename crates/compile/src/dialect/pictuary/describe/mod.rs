//! Moves, abilities and the default statuses and field effects in words, as their author thinks of them.

mod blocks;
mod defaults;

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

pub use blocks::{event_in_words, test_in_words};
use serde_json::Value;
use tiltyard_game::vocabulary::{Kind, Word};
use tiltyard_syntax::diagnostic::Diagnostics;
use tiltyard_syntax::source::Content;
use tiltyard_words::{Language, say};

use super::Cast;
use super::abilities::filter_of;
use super::model::{Ability, Move};
use super::native::Translator;
use super::vocabulary::TriggerEvent;
use crate::dialect::{Dialect, Entries};
use crate::{Input, arrange};

/// Most who hold one never ask for words, so the files are read only when somebody does.
#[derive(Debug)]
pub struct Descriptions {
    files: Vec<(String, Content)>,
    /// By language.
    words: [OnceLock<Words>; Language::ALL.len()],
}

#[derive(Debug)]
struct Words {
    lines: HashMap<(Kind, String), Vec<String>>,
    /// Those that a block can name. The rest carry blocks that last.
    statuses: HashSet<String>,
}

impl Descriptions {
    pub fn new(files: &[(String, Content)]) -> Self {
        Self { files: files.into(), words: Default::default() }
    }

    fn words(&self, language: Language) -> &Words {
        self.words[language as usize].get_or_init(|| {
            let input = Input { files: self.files.clone(), dialect: Dialect::Pictuary, ..Input::default() };
            let ((mut sources, parts), mut unheard) = (arrange(input), Diagnostics::default());
            let Cast { game_data, contents, .. } = Cast::read(&mut sources, "", &parts, &mut unheard);
            let mut translator = Translator::new(&game_data, &mut unheard);
            let (_, loadouts) = contents.native(&mut translator);
            let (mut moves, mut abilities): (Vec<_>, Vec<_>) = Default::default();
            for ((_, monster), (_, own)) in contents.monsters.iter().zip(&loadouts) {
                moves.extend(own.moves.iter().zip(&monster.moves));
                abilities.extend(own.ability.iter().zip(&monster.ability));
            }
            moves.extend(contents.moves.iter().map(|(id, a_move)| (id, a_move)));
            abilities.extend(contents.abilities.iter().map(|(id, ability)| (id, ability)));
            let mut lines: HashMap<_, _> = defaults::all(language, &game_data).collect();
            lines.extend(
                moves
                    .into_iter()
                    .map(|(id, own)| ((Kind::Move, id.clone()), a_move(language, own, &translator))),
            );
            lines.extend(
                abilities
                    .into_iter()
                    .map(|(id, own)| ((Kind::Ability, id.clone()), an_ability(language, own, &translator))),
            );
            Words { lines, statuses: game_data.statuses.iter().cloned().collect() }
        })
    }
}

impl Entries for Descriptions {
    fn list(&self, _: Kind) -> Vec<Value> {
        Vec::new()
    }

    fn describe(&self, kind: Kind, id: &str, language: Language) -> Option<Vec<String>> {
        self.words(language).lines.get(&(kind, id.into())).cloned()
    }

    fn is_helper(&self, kind: Kind, id: &str) -> bool {
        kind == Kind::Status && !self.words(Language::English).statuses.contains(id)
    }
}

fn a_move(language: Language, a_move: &Move, translator: &Translator) -> Vec<String> {
    let (strikes, priority) = (a_move.strikes(), a_move.priority.value);
    let sort = [a_move.element.as_deref(), Some(a_move.category.text())]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ");
    let facts = [
        Some(say!(language, "dialect-move", sort)),
        strikes.first().map(|_| say!(language, "dialect-power", power = a_move.power.value)),
        Some(if a_move.can_miss() {
            say!(language, "dialect-accurate-percent", percent = a_move.accuracy.value)
        } else {
            language.text("dialect-never-misses").into()
        }),
        Some(format!("{} PP", a_move.pp)),
        (priority != 0).then(|| say!(language, "dialect-priority", priority = format!("{priority:+}"))),
    ];
    let hits = a_move
        .hits
        .map(|hits| hits.value.to_string())
        .or(a_move.flag("multiHit").map(|_| language.text("dialect-2-to-5").into()));
    let heading = [
        Some(facts.into_iter().flatten().collect::<Vec<_>>().join(", ")),
        hits.filter(|hits| !strikes.is_empty() && hits != "1")
            .map(|hits| say!(language, "dialect-it-hits-times", hits)),
        a_move.flag("charging").map(|_| language.text("dialect-it-first-charges-for-1").into()),
        language.listing(
            language.text("dialect-flags"),
            a_move.flags.iter().map(|flag| &*flag.value).filter(|flag| !flag.trim().is_empty()),
        ),
    ];
    let (left_out, kept): (Vec<_>, Vec<_>) =
        a_move.blocks.iter().partition(|block| translator.left_out.contains(&block.span));
    let first_certain = strikes.iter().find(|block| block.is_certain()).map(|block| block.span);
    let lines = kept.into_iter().map(|block| {
        let wording = blocks::Wording {
            language,
            game_data: translator.game_data,
            owner: language.text("dialect-the-user"),
            stays: !a_move.is_for_one_use(block),
            is_constant: false,
            adds_to_hit: first_certain.is_some_and(|first| first != block.span)
                && strikes.iter().any(|strike| strike.span == block.span),
        };
        wording.sentence(Vec::new(), block)
    });
    let rest = (!a_move.is_whole || !left_out.is_empty())
        .then(|| language.text("dialect-some-of-its-blocks-are").into());
    heading.into_iter().flatten().chain(lines).chain(rest).collect()
}

fn an_ability(language: Language, ability: &Ability, translator: &Translator) -> Vec<String> {
    let (mut lines, mut is_whole) = (Vec::new(), ability.is_whole);
    for reaction in &ability.reactions {
        let is_constant = reaction.event == TriggerEvent::Always;
        let tests = language.and(
            reaction
                .tests
                .iter()
                .map(|test| test_in_words(language, test, language.text("dialect-this-monster"))),
        );
        let leads = [
            (!is_constant).then(|| event_in_words(language, reaction.event).into()),
            (!tests.is_empty()).then(|| say!(language, "dialect-if", tests)),
        ];
        for block in &reaction.blocks {
            if translator.left_out.contains(&block.span) {
                is_whole = false;
                continue;
            }
            let is_constant = is_constant || filter_of(reaction.event, block).is_some();
            let wording = blocks::Wording {
                language,
                game_data: translator.game_data,
                owner: language.text("dialect-this-monster"),
                stays: !is_constant,
                is_constant,
                adds_to_hit: false,
            };
            lines.push(wording.sentence(leads.iter().flatten().cloned().collect(), block));
        }
    }
    lines.extend((!is_whole).then(|| language.text("dialect-some-of-its-blocks-are").into()));
    lines
}
