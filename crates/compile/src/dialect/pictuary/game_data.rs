//! What the monsters' files leave unsaid: the defaults, with the native files beside them laid over.

use std::collections::HashMap;

use serde_json::{Value, json};
use tiltyard_game::vocabulary::keys::{field, level, rules as native_rules};
use tiltyard_game::vocabulary::{Key, Kind, Word};
use tiltyard_syntax::diagnostic::Diagnostics;
use tiltyard_syntax::json::{self, Member, Node, Value as Json};
use tiltyard_syntax::source::{Content, FileId, Sources, Span};

use crate::ast::{Map, MaybeExt, Value as Scalar};
use crate::dialect::pictuary::vocabulary::{Nature, numbers, rules};
use crate::dialect::reader::{Object, Reader};
use crate::parts::{DataFile, Part};

/// The native files that may stand beside the monsters.
pub const OWN_FILES: [DataFile; 4] = [DataFile::Rules, DataFile::Types, DataFile::Statuses, DataFile::Fields];
/// The group of the fields that are weathers.
pub const WEATHER: &str = "weather";
const NATURE_FACTORS: [f64; 2] = [1.1, 0.9];

pub struct GameData {
    pub defaults: Node,
    /// In the order of [`OWN_FILES`].
    pub trees: [Node; 4],
    pub types: Vec<String>,
    pub statuses: Vec<String>,
    pub fields: Vec<Field>,
    numbers: HashMap<&'static str, f64>,
    natures: Vec<(String, Value)>,
}

pub struct Field {
    pub id: String,
    pub is_global: bool,
    pub is_weather: bool,
    pub stacks: bool,
}

impl GameData {
    /// Adds the defaults to `sources`, under that name.
    pub fn new(
        sources: &mut Sources,
        name: String,
        parts: &[(FileId, Part)],
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let [own_rules, own_types, own_statuses, own_fields] = OWN_FILES.map(|data| {
            let (file, part) = &parts[data as usize];
            matches!(part, Part::Data(_)).then(|| json::parse(sources, *file, diagnostics).root)
        });
        let mut reader = Reader::new(sources, diagnostics);
        let extras = own_rules
            .as_ref()
            .filter(|node| !node.members().is_empty())
            .and_then(|node| reader.object(node, "the rules", read_extras));
        let (numbers, natures) =
            extras.unwrap_or_else(|| reader.absent(Span::new(FileId::NOWHERE, 0..0), read_extras));
        let text = numbers.iter().fold(include_str!("defaults.json").to_string(), |text, (name, value)| {
            text.replace(&format!("${name}"), &value.to_string())
        });
        let file = sources.add(name, Content::Text(text));
        let defaults = json::parse(sources, file, diagnostics).root;

        let section = |name| defaults.member(name).map_or(&defaults, |member| &member.node);
        let with_defaults = |own: Option<Node>, data: DataFile, name| {
            let Some(mut own) = own else { return section(name).clone() };
            let replaced = entry_ids(&own, data);
            let kept = section(name)
                .items()
                .iter()
                .filter(|entry| !replaced.iter().any(|id| Some(&**id) == entry.text_of("id")));
            add_entries(&mut own, data, kept.cloned().collect());
            own
        };
        let trees = [
            own_rules.map_or(section("rules").clone(), |own| laid_over(section("rules"), own)),
            own_types.unwrap_or_else(|| Node::of(&default_types(&defaults.to_plain()), defaults.span)),
            with_defaults(own_statuses, DataFile::Statuses, "statuses"),
            with_defaults(own_fields, DataFile::Fields, "fields"),
        ];
        let fields = entries(&trees[3], DataFile::Fields).iter().filter_map(|entry| {
            let is_global =
                entry.text_of(field::SCOPE.name).is_none_or(|scope| scope.eq_ignore_ascii_case("global"));
            Some(Field {
                id: entry.text_of("id")?.into(),
                is_global,
                is_weather: entry.text_of(field::GROUP.name) == Some(WEATHER),
                stacks: entry
                    .text_of(field::STACKING.name)
                    .is_some_and(|how| how.eq_ignore_ascii_case("stack")),
            })
        });
        let (types, statuses) =
            (entry_ids(&trees[1], DataFile::Types), entry_ids(&trees[2], DataFile::Statuses));
        Self { fields: fields.collect(), types, statuses, trees, defaults, numbers, natures }
    }

    pub fn number(&self, key: &Key) -> f64 {
        self.numbers[key.name]
    }

    /// Whether a status or a field is the one that is built in.
    pub fn is_default(&self, kind: Kind, id: &str) -> bool {
        let mut lists = OWN_FILES.into_iter().zip(&self.trees).filter(|(data, _)| data.declares()[0] == kind);
        lists.any(|(data, tree)| {
            entries(tree, data)
                .iter()
                .any(|entry| entry.span.file == self.defaults.span.file && entry.text_of("id") == Some(id))
        })
    }

    pub fn natures(&self) -> impl Iterator<Item = &str> + Clone {
        self.natures.iter().map(|(name, _)| &**name).chain(Nature::LIST.texts.iter().copied())
    }

    /// Its multipliers by stat, or `null`.
    pub fn factors(&self, nature: &str) -> Value {
        let usual =
            || Nature::find(nature)?.stats().map(|stats| stats.into_iter().zip(NATURE_FACTORS).collect());
        self.natures
            .iter()
            .find(|(name, _)| name == nature)
            .map(|(_, own)| own.clone())
            .or_else(usual)
            .unwrap_or_default()
    }

    pub fn weathers(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().filter(|field| field.is_weather).map(|field| &*field.id)
    }

    pub fn level(&self) -> Value {
        self.trees[0].to_plain()[native_rules::LEVEL.name][level::DEFAULT.name].take()
    }
}

fn read_extras(object: &mut Object) -> (HashMap<&'static str, f64>, Vec<(String, Value)>) {
    // The native reader judges the other keys.
    object.allow_all();
    let numbers = object.section(&rules::NUMBERS, |object| {
        let numbers = numbers::BLOCK.keys.iter().map(|key| {
            match object.get::<Scalar>(key).map(|setting| setting.value) {
                Some(Scalar::Integer(whole)) => (key.name, whole.into()),
                Some(Scalar::Number(number)) if number.is_finite() => (key.name, number),
                _ => (key.name, 1.0),
            }
        });
        numbers.collect()
    });
    let natures = object.find(&rules::NATURES).map(|map| object.reader.members(map)).unwrap_or_default();
    let natures = natures.into_iter().map(|(name, item)| {
        let factors: Map<f64> = object.reader.map(item);
        (
            name.value,
            factors.into_iter().filter_map(|(stat, factor)| Some((stat.value, factor.value()?))).collect(),
        )
    });
    (numbers, natures.collect())
}

/// Objects are merged key by key; anything else of `own` takes the default's place.
fn laid_over(default: &Node, own: Node) -> Node {
    let (Json::Object { members, damaged }, false) = (&own.value, default.members().is_empty()) else {
        return own;
    };
    let is_native =
        |member: &&Member| ![&rules::NUMBERS, &rules::NATURES].iter().any(|key| key.name == &*member.key);
    let merged = members.iter().filter(is_native).map(|member| match default.member(&member.key) {
        Some(usual) => Member { node: laid_over(&usual.node, member.node.clone()), ..member.clone() },
        None => member.clone(),
    });
    let kept = default.members().iter().filter(|member| own.member(&member.key).is_none()).cloned();
    Node { span: own.span, value: Json::Object { members: merged.chain(kept).collect(), damaged: *damaged } }
}

/// The chart's types, and Pictuary's own, each with the match-ups of the type that it is like.
fn default_types(defaults: &Value) -> Value {
    let pairs = |name: &str| defaults[name].as_object().into_iter().flatten();
    let types: Vec<_> = pairs("chart")
        .map(|(id, _)| (id, &**id))
        .chain(pairs("kin").filter_map(|(id, kin)| Some((id, kin.as_str()?))))
        .collect();
    let row = |attacker: &str| {
        types
            .iter()
            .map(|&(id, kin)| (id, defaults["chart"][attacker][kin].clone()))
            .filter(|(_, cell)| !cell.is_null())
            .collect::<Value>()
    };
    json!({
        "types": types.iter().map(|(id, _)| json!({ "id": id })).collect::<Value>(),
        "chart": types.iter().map(|&(id, kin)| (id, row(kin))).collect::<Value>(),
    })
}

/// Those of a list file, bare or under its key.
fn entries(file: &Node, data: DataFile) -> &[Node] {
    data.list().and_then(|key| file.member(key.name)).map_or(file, |member| &member.node).items()
}

fn entry_ids(file: &Node, data: DataFile) -> Vec<String> {
    entries(file, data).iter().filter_map(|entry| entry.text_of("id")).map(String::from).collect()
}

pub fn add_entries(file: &mut Node, data: DataFile, more: Vec<Node>) {
    let key = data.list().map_or("", |key| key.name);
    let list = if file.member(key).is_some() { file.member_mut(key) } else { Some(file) };
    if let Some(Node { value: Json::Array(items), .. }) = list {
        *items = std::mem::take(items).into_iter().chain(more).collect();
    }
}
