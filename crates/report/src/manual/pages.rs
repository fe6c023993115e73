//! The generated pages of the docs.

use tiltyard_compile::dialect::{Dialect, Page, Section};
use tiltyard_game::vocabulary::{
    Audience, Block, Color, Direction, EffectKind, Event, FieldScope, FieldSide, Function, HitAccuracy, Key,
    LogEvent, MonsterField, MoveField, MoveTarget, OneMove, Placeholder, Role, Selector, Slot, StackUse,
    Stacking, StatView, StatusKind, Strike, TurnSystem, Variable, WhichMoves, Word, WordList,
};
use tiltyard_syntax::diagnostic::Rule;

use super::topics::of_rule;
use super::{blocks, holds, in_backticks, presence};

/// As `explain --page` takes them.
pub fn page_names() -> Vec<&'static str> {
    let dialects = Dialect::ALL.into_iter().filter(|dialect| dialect.page().is_some());
    ["rules", "format"].into_iter().chain(dialects.map(|dialect| dialect.name())).collect()
}

/// In Markdown. `None` if the name is not one of [`page_names`].
pub fn page(name: &str) -> Option<String> {
    match name {
        "rules" => Some(rules_page()),
        "format" => Some(format_page()),
        _ => dialect_page(Dialect::named(name)?),
    }
}

fn heading(title: &str, page: &str) -> String {
    format!(
        "# {title}\n\n<!-- Written by `tiltyard explain --page {page}`. Do not edit it; run scripts/generate. -->\n"
    )
}

fn table<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let line =
        |cells: [String; N]| format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "));
    let rows: String = rows.into_iter().map(line).collect();
    format!("\n{}|{}\n{rows}", line(header.map(String::from)), "---|".repeat(N))
}

fn code(text: &str) -> String {
    format!("`{text}`")
}

fn keys_table(keys: &[&Key]) -> String {
    table(
        ["Key", "Holds", "Default", "Meaning"],
        keys.iter().map(|key| [code(key.name), holds(&key.shape), presence(key), key.help.into()]),
    )
}

fn words<W: Word>(title: &str) -> String {
    word_table(title, W::LIST)
}

fn word_table(title: &str, list: &WordList) -> String {
    let rows = list.texts.iter().zip(list.helps).map(|(text, &help)| [code(text), help.into()]);
    format!("\n### {title}\n{}", table(["Name", "Meaning"], rows))
}

fn rules_page() -> String {
    let mut page = heading("Rules", "rules");
    page += "\nAn error stops a setup, or one team, from running. [Checking](check.md) says how to select, silence and fix findings.\n\nSome rules have a paragraph that begins \"Fix\", which says how `check` can mend the finding. `check --fix` applies a safe fix, and `check --fix --unsafe-fixes` an unsafe one too.\n";
    let link = |rule: &Rule| format!("[`{0}`](#{0})", rule.name());
    page += &table(
        ["Rule", "Severity", "Finds"],
        Rule::ALL.iter().map(|rule| [link(rule), rule.severity().name().into(), rule.summary().into()]),
    );
    page.extend(Rule::ALL.iter().map(|&rule| format!("\n## {}\n\n{}\n", rule.name(), of_rule(rule).text)));
    page
}

fn format_page() -> String {
    let mut page = heading("Format reference", "format");
    page += "\nEvery key and name. [Writing a setup](setups.md) says how they fit together.\n\n## Objects\n";
    page.extend(blocks().into_iter().map(object));
    page += "\n## Events\n";
    page += &table(
        ["Event", "When", "Move", "For moves", "Variables"],
        Event::ALL.iter().map(|event| {
            let (facts, mark) = (event.facts(), |is: bool| if is { "yes" } else { "" }.to_string());
            let variables = in_backticks(facts.variables.iter().map(|variable| variable.text()));
            [code(event.text()), event.help().into(), mark(facts.has_move), mark(facts.for_moves), variables]
        }),
    );
    page += "\n## Effects\n\nAn effect is an object whose `type` is one of these.\n";
    page.extend(EffectKind::ALL.iter().map(|effect| {
        format!("\n### {}\n\n{}\n{}", effect.text(), effect.help(), keys_table(effect.keys()))
    }));
    page += "\n## Log events\n\nEach also has `event`, `turn` and, unless it is silent, `text`.\n";
    page += &table(
        ["Event", "When", "Keys"],
        LogEvent::ALL.iter().map(|event| {
            [code(event.text()), event.help().into(), in_backticks(event.keys().iter().copied())]
        }),
    );
    page + &formulas() + &choices()
}

fn dialect_page(dialect: Dialect) -> Option<String> {
    let Page { title, sections } = dialect.page()?;
    let sections = sections.into_iter().map(|section| match section {
        Section::Text(text) => format!("\n{text}\n"),
        Section::Objects(blocks) => blocks.into_iter().map(object).collect(),
        Section::Words(title, list) => word_table(title, list),
        Section::WordsWithValues(title, list, values) => {
            let words = list.texts.iter().zip(values).zip(list.helps);
            let rows = words.map(|((text, value), &help)| [code(text), value.into(), help.into()]);
            format!("\n### {title}\n{}", table(["Name", "Value", "Meaning"], rows))
        }
    });
    Some(heading(title, dialect.name()) + &sections.collect::<String>())
}

fn object(block: &Block) -> String {
    format!("\n### {}{}\n{}", block.what[..1].to_uppercase(), &block.what[1..], keys_table(block.keys))
}

fn formulas() -> String {
    let mut page = String::from("\n## Formulas\n\n### Places\n\n");
    page +=
        "Wherever there are monsters there are also `turn`, `allies`, `enemies` and the battle functions. ";
    page += "A status or a field adds `stacks` and `turnsLeft`, and a trigger the variables of its event.\n";
    page += &table(
        ["Keys", "Names", "Dice"],
        Slot::ALL.iter().map(|slot| {
            let facts = slot.facts();
            let names = facts
                .roles
                .iter()
                .map(|role| role.text())
                .chain(["A1", "B1", "…"].into_iter().filter(|_| facts.has_tags))
                .chain(facts.has_move.then_some("move"));
            let names = in_backticks(names.chain(facts.variables.iter().map(|variable| variable.text())));
            [slot.help().into(), names, if facts.has_dice { "yes" } else { "no" }.into()]
        }),
    );
    page += &words::<Role>("Monsters");
    page += &words::<MonsterField>("Fields of a monster, as in `self.hp`");
    page += "\nA stat's id gives the effective stat, as in `self.atk`.\n";
    page += &words::<StatView>("Views of a stat, as in `self.raw.atk`");
    page += &words::<MoveField>("Fields of the move, as in `move.power`");
    page += &words::<Variable>("Variables");
    page + "\n### Functions\n"
        + &table(
            ["Call", "Gives"],
            Function::ALL.iter().map(|function| [code(function.signature().usage), function.help().into()]),
        )
}

fn choices() -> String {
    let tables = [
        words::<TurnSystem>("Turn systems"),
        words::<Strike>("Strikes"),
        words::<MoveTarget>("Move targets"),
        words::<Direction>("Steps on a board"),
        words::<StackUse>("Uses of a stack"),
        words::<Selector>("Effect targets"),
        words::<WhichMoves>("Picks of moves"),
        words::<OneMove>("Picks of one move"),
        words::<HitAccuracy>("Accuracy modes"),
        words::<StatusKind>("Status kinds"),
        words::<Stacking>("Stacking rules"),
        words::<FieldScope>("Field scopes"),
        words::<Audience>("Audiences of a field's trigger"),
        words::<FieldSide>("Sides"),
        words::<Placeholder>("Placeholders, as in `{self}`"),
    ];
    let colors = in_backticks(Color::LIST.texts.iter().copied());
    format!(
        "\n## Words\n\nLetter case does not matter in these, except in placeholders.\n{}\n### Colours\n\n{colors}.\n",
        tables.concat()
    )
}
