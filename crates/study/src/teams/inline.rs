//! A team on one line: `SPECIES[/ABILITY][@ITEM][:MOVE,…,STAT=POINTS,level=N,attachment=ID,form=NAME,slot=COLUMN.ROW]`, with `+` between
//! its members. It becomes a team file, so that the usual rules check it.

use serde_json::{Map, Value, json};
use tiltyard_game::ir::{Game, Member, Team};
use tiltyard_syntax::json::number;

use super::{find_species, first_in_form};

const LEVEL: &str = "level";
const FORM: &str = "form";
const SLOT: &str = "slot";
const ATTACHMENT: &str = "attachment";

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
            list.clone().filter_map(|it| it.split_once('=')).find(|it| it.0 == key).map(|it| it.1)
        });
        let level = given(LEVEL).and_then(|it| it.parse().ok()).unwrap_or(game.team_rules.level);
        let form = own.growth.forms.iter().position(|it| Some(&game.texts[it.names.plain]) == given(FORM));
        Some(Written {
            first: first_in_form(game, id, level, form.or(own.furthest(level).next())),
            ability,
            item,
            moves: list.clone().filter(|it| !it.contains('=')).collect(),
            numbers: list.filter_map(|it| it.split_once('=')).collect(),
        })
    });
    members.collect()
}

/// 0 if the text is no inline team, 1 if it is one with an unknown move, and otherwise 2.
pub(super) fn fit(game: &Game, text: &str) -> u8 {
    let is_move = |id: &&str| game.moves.iter().any(|it| game.texts[it.label.id] == **id);
    let is_plain = |id: Option<&str>| id.is_none_or(|id| !id.contains(','));
    match parse(game, text) {
        Some(members) if members.iter().all(|it| is_plain(it.ability) && is_plain(it.item)) => {
            1 + u8::from(members.iter().flat_map(|it| &it.moves).all(is_move))
        }
        _ => 0,
    }
}

/// The team file that a text stands for. What it leaves out is the species' first loadout.
pub fn inline_team(game: &Game, text: &str) -> Option<Value> {
    let members = parse(game, text)?.into_iter().map(|it| {
        let mut member = member_object(game, &it.first);
        let chosen = [("ability", it.ability), ("item", it.item)];
        chosen.into_iter().for_each(|(key, id)| id.into_iter().for_each(|id| member[key] = id.into()));
        if !it.moves.is_empty() {
            member["moves"] = it.moves.into();
        }
        for (name, value) in it.numbers {
            let read = |text: &str| text.parse().map_or(text.into(), number);
            match name {
                ATTACHMENT => member[name] = value.into(),
                FORM if it.first.form.is_some() => member[name] = value.into(),
                SLOT if game.rules.board.is_some() => member[name] = value.split('.').map(read).collect(),
                LEVEL => member[name] = read(value),
                _ => member["points"][name] = read(value),
            }
        }
        member
    });
    Some(json!({ "members": members.collect::<Value>() }))
}

pub fn team_file(game: &Game, name: &str, team: &Team) -> Value {
    json!({ "name": name, "members": team.members.iter().map(|it| member_object(game, it)).collect::<Value>() })
}

fn member_object(game: &Game, it: &Member) -> Value {
    let texts = &game.texts;
    let points: Map<_, _> = points(game, it).map(|(stat, points)| (stat.into(), points.into())).collect();
    let keys = [
        ("species", texts[game.species[it.species].id].into()),
        (
            "nickname",
            Some(&texts[it.names.plain])
                .filter(|_| it.names != game.species[it.species].names_in(it.form))
                .into(),
        ),
        (LEVEL, it.level.into()),
        (FORM, form(game, it).into()),
        (SLOT, it.slot.map(|it| vec![it.column, it.row]).into()),
        ("ability", it.ability.map(|id| &texts[game.abilities[id].label.id]).into()),
        ("item", it.item.map(|id| &texts[game.items[id].label.id]).into()),
        (ATTACHMENT, attachment(game, it).into()),
        ("moves", it.moves.iter().map(|&id| &texts[game.moves[id].label.id]).collect()),
        ("points", Some(points).filter(|it| !it.is_empty()).into()),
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
pub fn inline_text(game: &Game, team: &Team) -> String {
    let texts = &game.texts;
    let members = team.members.iter().map(|it| {
        let ability = it.ability.map(|id| format!("/{}", &texts[game.abilities[id].label.id]));
        let item = it.item.map(|id| format!("@{}", &texts[game.items[id].label.id]));
        let level = (it.level != game.team_rules.level).then_some((LEVEL, it.level));
        let numbers = points(game, it)
            .chain(level)
            .map(|(name, value)| format!("{name}={value}"))
            .chain(attachment(game, it).map(|id| format!("{ATTACHMENT}={id}")))
            .chain(
                form(game, it)
                    .filter(|_| it.form != game.species[it.species].furthest(it.level).next())
                    .map(|name| format!("{FORM}={name}")),
            )
            .chain(it.slot.map(|it| format!("{SLOT}={}.{}", it.column, it.row)));
        let list: Vec<_> =
            it.moves.iter().map(|&id| texts[game.moves[id].label.id].to_string()).chain(numbers).collect();
        let species = &texts[game.species[it.species].id];
        format!("{species}{}{}:{}", ability.unwrap_or_default(), item.unwrap_or_default(), list.join(","))
    });
    members.collect::<Vec<_>>().join("+")
}
