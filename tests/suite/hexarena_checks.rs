//! One fault for each of the checks of hexarena's books, planted in the shipped game.

use std::collections::BTreeMap;

use serde_json::Value;
use tiltyard::{Setup, Severity};

use crate::shipped::BOOKS;
use crate::support::{Folder, faults};

/// A row is the rule, the book, the edits, and the path at whose line the finding stands if that is not the
/// last edit's. A step of a path is a key, a position or an id. `null` takes a key away.
const FAULTS: &str = r#"
element-chart | elements | multipliers.advantage=1000
element-chart | elements | multipliers.disadvantage=1000
element-chart | elements | cycles.1.chain=["electric","metal"] ; inert=["neutral","grass"] | cycles.1.chain
element-chart | elements | cycles.1.chain.3="metal"
element-chart | elements | cycles.2={"chain":["grass","metal","wind"]} | cycles.2.chain.0
element-chart | elements | inert.1="fire"
element-chart | elements | inert=[]
element-chart | elements | mutual.1=["dark"]
unknown-choice | elements | inert.0="plasma"
out-of-range | combat | critical_multiplier=1000
missing-key | combat | defense_constant=null |
wrong-type | combat | minimum_damage=1.5
unknown-key | combat | crits=2
out-of-range | progression | level_cap=50
out-of-range | modifiers | floor_fraction=1001
out-of-range | patterns | patterns.1.splash.2=["upper_left"]
conflicting-keys | patterns | patterns.2.splash.1=["up","down"]
conflicting-keys | patterns | patterns.0.splash=[["up"]]
repeated-id | patterns | patterns.4={"name":"wake"} | patterns.4.name
out-of-range | statuses | kinds.sting.max_stacks=5
out-of-range | statuses | kinds.static.max_stacks=31
out-of-range | statuses | kinds.sting.duration=6
out-of-range | statuses | kinds.sting.duration=0
conflicting-keys | statuses | kinds.barnacled.duration=2
conflicting-keys | statuses | kinds.mending.duration=0 ; kinds.mending.permanent=true
missing-key | statuses | kinds.sting.tick_power=null | kinds.sting
conflicting-keys | statuses | kinds.static.tick_power=100
conflicting-keys | statuses | kinds.stun.pool_power=100
out-of-range | statuses | kinds.salted.heal_share=100
conflicting-keys | statuses | kinds.oil.modifiers=[{"target":"speed","mode":"flat","amount":1}]
out-of-range | statuses | kinds.numb.modifiers.0.amount=0
unknown-choice | statuses | kinds.numb.modifiers.0.target="hp"
balance-bound | statuses | kinds.block.max_stacks=3
repeated-id | skills | skills.99={"id":"nip","element":"neutral","target":"self","pattern":"single"} | skills.32.id
digit-in-flavour | skills | skills.nip.flavour="Hits 2 times."
ineffective-setting | skills | skills.nip.accuracy=null | skills.nip.id
missing-key | roster | units.kelp.character=null | units.kelp
out-of-range | skills | skills.nip.range=4
out-of-range | skills | skills.nip.range=0
conflicting-keys | skills | skills.drift.range=1
ineffective-setting | skills | skills.drift.power=100
unknown-id | skills | skills.nip.pattern="singel"
unknown-id | skills | skills.vice.applies.0.status="crackd"
out-of-range | skills | skills.vice.applies.0.chance=0
out-of-range | skills | skills.vice.applies.0.stacks=3
conflicting-keys | skills | skills.nip.max_strikes=3
conflicting-keys | skills | skills.crackle.max_strikes=2
empty-list | skills | skills.scour.strips.categories=[]
conflicting-keys | skills | skills.nip.requires={"bonus_power":100}
conflicting-keys | skills | skills.gulp.requires.min_stacks=2
conflicting-keys | skills | skills.gulp.requires.consume=true
conflicting-keys | skills | skills.wring.requires.bonus_power=0 | skills.wring.requires.consume
ineffective-setting | skills | skills.nip.requires={"status":"sting"}
conflicting-keys | skills | skills.wring.requires.chains=true
conflicting-keys | skills | skills.wring.requires.stack_power=10
conflicting-keys | skills | skills.beacon.self_requires.arc_power=10
conflicting-keys | skills | skills.short_circuit.requires.consume=false | skills.short_circuit.requires.arc_power
conflicting-keys | skills | skills.drift.self_requires={"below_health":500,"bonus_power":1} | skills.drift.self_requires.bonus_power
out-of-range | skills | skills.last_link.self_gradient.at_empty=0
conflicting-keys | skills | skills.bloom.self_gradient={"at_empty":500}
conflicting-keys | skills | skills.drift.self_gradient={"at_empty":500}
conflicting-keys | skills | skills.thrash.self_gradient={"at_empty":500}
empty-list | skills | skills.beacon.restrict.origins=[]
unknown-id | skills | skills.beacon.restrict.origins.1="nowhere"
conflicting-keys | skills | skills.calve.summons.share=100 | skills.calve.summons.share_of_base
missing-key | skills | skills.calve.summons.share_of_base=null | skills.calve.summons
cannot-carry | skills | skills.calve.summons.skills.1="calve"
cannot-carry | skills | skills.drop_buoy.summons.skills.1="trim"
out-of-range | skills | skills.calve.summons.count=6
not-simulated | skills | skills.calve.summons.splits=true
balance-bound | skills | skills.wring.requires.bonus_power=9000
balance-bound | skills | skills.shuck.requires.bonus_power=3000
balance-bound | skills | skills.crackle.requires.arc_power=500
balance-bound | skills | skills.short_circuit.requires.arc_power=301
balance-bound | skills | skills.short_circuit.requires.chains=true
balance-bound | skills | skills.short_circuit.cooldown=2
conflicting-keys | passives | passives.crusted.grants.0.status="tailwind"
conflicting-keys | passives | passives.crusted.grants.0.power=100
missing-key | passives | passives.frozen_over.grants.0.power=null | passives.frozen_over.grants.0
conflicting-keys | passives | passives.grounded.resists.0.status="block"
out-of-range | passives | passives.grounded.resists.0.amount=0
conflicting-keys | passives | passives.potent.amplifies.0.status="stun" | passives.potent.amplifies.0.effect
conflicting-keys | passives | passives.spines.replies={}
ineffective-setting | passives | passives.glutton.drains=0 | passives.glutton.id
not-simulated | passives | passives.glutton.renews=[]
not-simulated | passives | passives.glutton.spares=1
out-of-range | origins | origins.tidewrack.year=1850
unknown-choice | origins | origins.tidewrack.medium="opera"
cannot-carry | archetypes | archetypes.brewer.skills.2="bloom"
cannot-carry | archetypes | archetypes.brewer.skills.2="shuck"
cannot-carry | archetypes | archetypes.tender.skills.3="trim" ; archetypes.tender.skills.4="lure"
over-budget | archetypes | archetypes.brewer.stats.speed.max=181
over-budget | archetypes | archetypes.seawall.stats.defense.max=600 | archetypes.seawall.stats.hp
over-budget | cast | characters.gull.stages.0.stats.attack.max=701
over-budget | cast | characters.kedge.stages.0.stats.hp.max=3900 | characters.kedge.stages.0.stats.hp
conflicting-keys | cast | characters.gull.stages.0.stats.dodge.max=1
missing-key | cast | characters.gull.stages.0.stats.dodge=null | characters.gull.stages.0.stats
conflicting-keys | cast | characters.gull.element=["wind","ground"]
conflicting-keys | cast | characters.gull.element=["wind","wind"]
conflicting-keys | cast | characters.gull.element=["wind","neutral"]
unknown-id | cast | characters.gull.species.1="dragon"
cannot-carry | cast | characters.gull.skills.4={"id":"trim"} | characters.gull.skills.4.id
cannot-carry | cast | characters.gull.skills.4={"id":"shuck"} | characters.gull.skills.4.id
repeated-id | cast | characters.gull.skills.4={"id":"peck"} | characters.gull.skills.4.id
out-of-range | cast | characters.gull.skills.0.at_level=61
unknown-id | cast | characters.hermit.skills.shuck.stages.0="Knuckle"
conflicting-keys | cast | characters.gull.stages.0.min_level=2
conflicting-keys | cast | characters.elver.stages.1.min_level=1
conflicting-keys | cast | characters.hermit.stages.1.after="Bare Knuckle"
missing-key | cast | characters.hermit.stages.2.after=null | characters.hermit.stages.2
repeated-id | cast | characters.elver.stages.1.name="Elver"
invalid-id | cast | characters.elver.stages.1.name="Anguille é"
invalid-id | cast | characters.elver.stages.1.name="Live  wire"
invalid-id | cast | characters.elver.stages.1.name="2"
invalid-image | cast | characters.gull.image="../gull.svg"
invalid-image | cast | characters.gull.image="/gull.svg"
invalid-image | cast | characters.gull.stages.0.image="gull.jpg"
missing-image | cast | characters.gull.image="art/gull.svg"
balance-bound | cast | @statuses:kinds.barnacled.modifiers.0.amount=900 | characters.hermit.passives.crusted.id
short-reach | cast | @skills:skills.stoop.range=1 | characters.gull.id
conflicting-keys | bonuses | bonuses.shoaling.rungs.1.at=2
out-of-range | bonuses | bonuses.shoaling.rungs.1.at=6
conflicting-keys | bonuses | bonuses.shoaling.rungs.0.grants.0.status="tailwind"
not-simulated | bonuses | bonuses.shoaling.axis="column"
not-simulated | bonuses | bonuses.shoaling.value="fire"
repeated-id | roster | units.2.id="hermit"
out-of-range | roster | units.kelp.slot.0=3
illegal-team | roster | units.kelp.slot=[2,1]
wrong-type | roster | units.kelp.slot=[0]
illegal-team | roster | units.hermit.stage=null | units.hermit.character
illegal-team | roster | units.hermit.level=29 | units.hermit.stage
unknown-id | roster | units.hermit.stage="Kettelback"
illegal-team | roster | units.elver.level=24 | units.elver.skills.2
illegal-team | roster | units.hermit.skills.3="shuck"
illegal-team | roster | units.hermit.skills.3="peck"
illegal-team | roster | units.hermit.skills.3="vice"
illegal-team | roster | units.hermit.skills.4="fling"
illegal-team | roster | units.hermit.passives.1="crusted"
empty-list | roster | units.hermit.skills=[]
conflicting-keys | roster | units.hermit.name="Crab"
missing-key | roster | units.hermit.level=null | units.hermit
illegal-team | squads | squads.smack.units.1.slot={"col":2,"row":0}
repeated-id | squads | squads.smack.units.1.id="first"
empty-list | squads | squads.smack.units=[]
illegal-team | builds | builds.0.stage=null | builds.0.character
digit-in-flavour | builds | builds.0.intent="Takes 3 hits."
"#;

/// Past the end of a list it adds an item.
fn at<'v>(value: &'v mut Value, path: &str) -> &'v mut Value {
    path.split('.').filter(|step| !step.is_empty()).fold(value, |value, step| match value {
        Value::Array(items) => {
            let place = step
                .parse()
                .unwrap_or_else(|_| items.iter().position(|item| item["id"] == step).unwrap())
                .min(items.len());
            items.resize(items.len().max(place + 1), Value::Null);
            &mut items[place]
        }
        object => &mut object[step],
    })
}

fn pretty(value: &Value) -> String {
    serde_json::to_string_pretty(value).unwrap()
}

/// The line where a value begins is the first that changes if it is replaced.
fn line_of(book: &Value, path: &str) -> usize {
    let mut marked = book.clone();
    *at(&mut marked, path) = "here".into();
    pretty(&marked).lines().position(|line| line.contains("\"here\"")).unwrap() + 1
}

#[test]
fn each_fault_is_found_at_its_line() {
    let files = Folder::copy_of(BOOKS).files().into_iter().filter(|(name, _)| !name.contains('/'));
    let sound: BTreeMap<_, Value> =
        files.filter_map(|(name, bytes)| Some((name, serde_json::from_slice(&bytes).ok()?))).collect();
    let mut wrong = Vec::new();
    for row in FAULTS.trim().lines() {
        let (cells, mut books, mut last) =
            (row.split('|').map(str::trim).collect::<Vec<_>>(), sound.clone(), "");
        for edit in cells[2].split(" ; ") {
            let (book, edit) =
                edit.strip_prefix('@').and_then(|rest| rest.split_once(':')).unwrap_or((cells[1], edit));
            let (path, value) = edit.split_once('=').unwrap();
            let (book, (above, key)) = (
                books.get_mut(&format!("{book}.json")).unwrap(),
                path.rsplit_once('.').unwrap_or(("", path)),
            );
            match serde_json::from_str(value).unwrap() {
                Value::Null => drop(at(book, above).as_object_mut().unwrap().shift_remove(key)),
                value => *at(book, path) = value,
            }
            last = path;
        }
        let file = format!("{}.json", cells[1]);
        let wanted =
            (cells[0].to_string(), file.clone(), line_of(&books[&file], cells.get(3).unwrap_or(&last)));
        let folder = Folder::empty();
        books.iter().for_each(|(name, book)| folder.write(name, pretty(book)));
        let found = faults(&Setup::load(folder.path()).unwrap());
        let errors = found.iter().filter(|finding| finding.severity == Severity::Error).count();
        let found: Vec<_> = found
            .into_iter()
            .map(|finding| {
                (
                    finding.rule.to_string(),
                    finding.file.rsplit(['/', '\\']).next().unwrap().to_string(),
                    finding.line,
                )
            })
            .collect();
        if !found.contains(&wanted) || errors > 3 {
            wrong.push(format!("{row}\n    wanted {wanted:?}, found {found:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn no_value_in_any_place_breaks_the_checker() {
    let files = Folder::copy_of(BOOKS)
        .files()
        .into_iter()
        .filter(|(name, _)| name.ends_with(".json") && !name.contains('/'));
    let sound: BTreeMap<_, _> =
        files.map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap())).collect();
    let oddities = ["null", "[]", "{}", "-1e300", "1e300", "\"\"", "\"@'\\\\{self}\"", "[[{}]]", "true"];
    let mut tried = 0;
    for (name, text) in &sound {
        let book: Value = serde_json::from_str(text).unwrap();
        let (mut waiting, mut seen) =
            (vec![(String::new(), String::new(), &book)], std::collections::HashSet::new());
        while let Some((pointer, keys, value)) = waiting.pop() {
            waiting.extend(
                value
                    .as_object()
                    .into_iter()
                    .flatten()
                    .map(|(key, child)| (format!("{pointer}/{key}"), format!("{keys}/{key}"), child)),
            );
            waiting.extend(
                value
                    .as_array()
                    .into_iter()
                    .flatten()
                    .enumerate()
                    .map(|(at, child)| (format!("{pointer}/{at}"), format!("{keys}/"), child)),
            );
            if seen.insert(keys) {
                let (mut odd, mut files) = (book.clone(), sound.clone());
                *odd.pointer_mut(&pointer).unwrap() =
                    serde_json::from_str(oddities[tried % oddities.len()]).unwrap();
                files.insert(name.clone(), odd.to_string());
                let spoken: Vec<_> = Setup::from_files(files)
                    .findings()
                    .filter(|finding| !sound.contains_key(&finding.file))
                    .collect();
                assert_eq!(spoken, [], "{name}{pointer}");
                tried += 1;
            }
        }
    }
    assert!(tried > 300);
}
