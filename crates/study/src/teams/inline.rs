//! A team on one line: `SPECIES[/ABILITY][@ITEM][:MOVE,…,STAT=POINTS,level=N,attachment=ID,form=NAME,slot=COLUMN.ROW,list=NAME]`, with `+` between
//! its members. It becomes a team file, so that the usual rules check it.

use serde_json::{Map, Value, json};
use tiltyard_game::ir::{Game, Member, Team};
use tiltyard_game::vocabulary::Kind;
use tiltyard_syntax::json::number;

use super::{find_species, first_in_form};

const LEVEL: &str = "level";
const FORM: &str = "form";
const SLOT: &str = "slot";
const ATTACHMENT: &str = "attachment";
const LIST: &str = "list";

struct Written<'a> {
    first: Member,
    ability: Option<&'a str>,
    item: Option<&'a str>,
    moves: Vec<&'a str>,
    numbers: Vec<(&'a str, &'a str)>,
}

fn parse<'a>(game: &Game, text: &'a str) -> Option<Vec<Written<'a>>> {
    let cut = |text: &'a str, mark| {
        text.split_once(mark).map_or((text, None), |(head, tail)| (head, Some(tail.trim())))
    };
    let members = text.split('+').map(|member| {
        let (head, list) = cut(member, ':');
        let (head, item) = cut(head, '@');
        let (species, ability) = cut(head, '/');
        let list = list.into_iter().flat_map(|list| list.split(',')).map(str::trim);
        let id = find_species(game, species.trim()).ok()?;
        let (own, given) = (&game.species[id], |key| {
            list.clone().filter_map(|item| item.split_once('=')).find(|pair| pair.0 == key).map(|pair| pair.1)
        });
        let level = given(LEVEL).and_then(|level| level.parse().ok()).unwrap_or(game.team_rules.level);
        let form =
            own.growth.forms.iter().position(|form| Some(&game.texts[form.names.plain]) == given(FORM));
        Some(Written {
            first: first_in_form(game, id, level, form.or(own.furthest(level).next())),
            ability,
            item,
            moves: list.clone().filter(|word| !word.contains('=')).collect(),
            numbers: list.filter_map(|word| word.split_once('=')).collect(),
        })
    });
    members.collect()
}

/// 0 if the text is no inline team, 1 if it is one with an unknown move, and otherwise 2.
pub(super) fn fit(game: &Game, text: &str) -> u8 {
    let is_move = |id: &&str| game.moves.iter().any(|def| game.texts[def.label.id] == **id);
    let is_plain = |id: Option<&str>| id.is_none_or(|id| !id.contains(','));
    match parse(game, text) {
        Some(members) if members.iter().all(|member| is_plain(member.ability) && is_plain(member.item)) => {
            1 + u8::from(members.iter().flat_map(|member| &member.moves).all(is_move))
        }
        _ => 0,
    }
}

/// The team file that a text stands for. What it leaves out is the species' first loadout.
pub fn inline_team(game: &Game, text: &str) -> Option<Value> {
    let members = parse(game, text)?.into_iter().map(|written| {
        let mut member = member_object(game, &written.first);
        let chosen = [("ability", written.ability), ("item", written.item)];
        chosen.into_iter().for_each(|(key, id)| id.into_iter().for_each(|id| member[key] = id.into()));
        if !written.moves.is_empty() {
            member["moves"] = written.moves.into();
        }
        for (name, value) in written.numbers {
            let read = |text: &str| text.parse().map_or(text.into(), number);
            match name {
                ATTACHMENT => member[name] = value.into(),
                LIST if !game.lists.is_empty() => member[name] = value.into(),
                FORM if written.first.form.is_some() => member[name] = value.into(),
                SLOT if game.rules.board.is_some() => member[name] = value.split('.').map(read).collect(),
                LEVEL => member[name] = read(value),
                _ => member["points"][name] = read(value),
            }
        }
        member
    });
    Some(json!({ "members": members.collect::<Value>() }))
}

/// An inline team with another id wherever it has this one of that kind.
pub(super) fn renamed_inline(text: &str, kind: Kind, old: &str, new: &str) -> String {
    let id = |own: Kind, text: &str| {
        let is_old =
            text.trim() == old || (own == Kind::Species && text.trim().to_lowercase() == old.to_lowercase());
        if own == kind && is_old { new } else { text }.to_string()
    };
    let word = |word: &str| match word.split_once('=') {
        None => id(Kind::Move, word),
        Some((key, value)) if key.trim() == ATTACHMENT => format!("{key}={}", id(Kind::Status, value)),
        Some((key, value)) if key.trim() == LIST && kind == Kind::List => {
            format!("{key}={}", id(kind, value))
        }
        Some((key, _)) if [LEVEL, FORM, SLOT].contains(&key.trim()) => word.into(),
        Some((key, value)) => format!("{}={value}", id(Kind::Stat, key)),
    };
    let members = text.split('+').map(|mut head| {
        let mut cut = |mark: char, tail: &dyn Fn(&str) -> String| {
            let Some((before, after)) = head.split_once(mark) else { return String::new() };
            head = before;
            format!("{mark}{}", tail(after))
        };
        let list = cut(':', &|list| list.split(',').map(word).collect::<Vec<_>>().join(","));
        let (item, ability) =
            (cut('@', &|item| id(Kind::Item, item)), cut('/', &|ability| id(Kind::Ability, ability)));
        [id(Kind::Species, head), ability, item, list].concat()
    });
    members.collect::<Vec<_>>().join("+")
}

pub fn team_file(game: &Game, name: &str, team: &Team) -> Value {
    let mut file = json!({ "name": name, "members": team.members.iter().map(|member| member_object(game, member)).collect::<Value>() });
    for &(id, count) in &team.bag {
        file["bag"][&game.texts[game.moves[id].label.id]] = count.into();
    }
    file
}

fn member_object(game: &Game, member: &Member) -> Value {
    let texts = &game.texts;
    let points: Map<_, _> = points(game, member).map(|(stat, points)| (stat.into(), points.into())).collect();
    let keys = [
        ("species", texts[game.species[member.species].id].into()),
        (
            "nickname",
            Some(&texts[member.names.plain])
                .filter(|_| member.names != game.species[member.species].names_in(member.form))
                .into(),
        ),
        (LEVEL, member.level.into()),
        (FORM, form(game, member).into()),
        (SLOT, member.slot.map(|cell| vec![cell.column, cell.row]).into()),
        ("ability", member.ability.map(|id| &texts[game.abilities[id].label.id]).into()),
        ("item", member.item.map(|id| &texts[game.items[id].label.id]).into()),
        (ATTACHMENT, attachment(game, member).into()),
        ("moves", member.moves.iter().map(|&id| &texts[game.moves[id].label.id]).collect()),
        ("points", Some(points).filter(|points| !points.is_empty()).into()),
        (LIST, member.list.map(|id| &*game.lists[id].name).into()),
    ];
    keys.into_iter().filter(|(_, value): &(_, Value)| !value.is_null()).collect()
}

fn form<'g>(game: &'g Game, member: &Member) -> Option<&'g str> {
    member.form.map(|form| &game.texts[game.species[member.species].growth.forms[form].names.plain])
}

fn attachment<'g>(game: &'g Game, member: &Member) -> Option<&'g str> {
    member.attachment.map(|id| &game.texts[game.statuses[id].passive.label.id])
}

fn points<'g>(game: &'g Game, member: &Member) -> impl Iterator<Item = (&'g str, i32)> {
    let mut spent: Vec<_> = member.points.iter().copied().filter(|&(_, points)| points != 0).collect();
    spent.sort();
    spent.into_iter().map(|(stat, points)| (&game.texts[game.stats[stat].label.id], points))
}

/// A team as it is written inline.
pub(crate) fn inline_text(game: &Game, team: &Team) -> String {
    let texts = &game.texts;
    let members = team.members.iter().map(|member| {
        let ability = member.ability.map(|id| format!("/{}", &texts[game.abilities[id].label.id]));
        let item = member.item.map(|id| format!("@{}", &texts[game.items[id].label.id]));
        let level = (member.level != game.team_rules.level).then_some((LEVEL, member.level));
        let numbers = points(game, member)
            .chain(level)
            .map(|(name, value)| format!("{name}={value}"))
            .chain(attachment(game, member).map(|id| format!("{ATTACHMENT}={id}")))
            .chain(
                form(game, member)
                    .filter(|_| member.form != game.species[member.species].furthest(member.level).next())
                    .map(|name| format!("{FORM}={name}")),
            )
            .chain(member.slot.map(|cell| format!("{SLOT}={}.{}", cell.column, cell.row)))
            .chain(member.list.map(|id| format!("{LIST}={}", game.lists[id].name)));
        let list: Vec<_> = member
            .moves
            .iter()
            .map(|&id| texts[game.moves[id].label.id].to_string())
            .chain(numbers)
            .collect();
        let species = &texts[game.species[member.species].id];
        format!("{species}{}{}:{}", ability.unwrap_or_default(), item.unwrap_or_default(), list.join(","))
    });
    members.collect::<Vec<_>>().join("+")
}
