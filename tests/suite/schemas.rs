//! The published schemas accept every game in the repository, and every file that the manual shows.

use std::collections::HashMap;
use std::path::Path;

use jsonschema::Validator;
use serde_json::{Value, json};
use tiltyard_compile::parts::Part;
use tiltyard_project::files::Finder;
use tiltyard_syntax::json::tree_of;

use crate::support::run;

fn schemas() -> HashMap<String, Validator> {
    let all = run("schema").json();
    let compiled = |(name, schema): (&String, _)| (name.clone(), jsonschema::validator_for(schema).unwrap());
    all.as_object().unwrap().iter().map(compiled).collect()
}

#[test]
fn every_file_of_every_game_fits_the_schema_of_its_kind() {
    let (schemas, finder, mut count) = (schemas(), Finder::default(), 0);
    for setup in ["setups", "testdata"].iter().flat_map(|top| finder.find_setups(Path::new(top)).unwrap()) {
        let input = finder.read_setup(&setup).unwrap();
        for (name, content) in &input.files {
            let kind = match input.part_of(name).unwrap() {
                Part::Team(_) => "team".into(),
                Part::TeamText { .. } => continue,
                Part::List(_) => "list".into(),
                Part::Campaign(_) => "campaign".into(),
                Part::Tests => "tests".into(),
                Part::Entry => "extended".into(),
                _ => name.trim_end_matches(".json").to_lowercase(),
            };
            let schema =
                schemas.get(&format!("{}-{kind}", input.dialect.name())).unwrap_or_else(|| &schemas[&kind]);
            let value = tree_of(content.text()).unwrap().to_plain();
            let fault = schema.validate(&value).err().map(|error| error.instance_path().to_string());
            assert_eq!(fault, None, "{}/{name}", setup.display());
            count += 1;
        }
    }
    assert!(count > 100, "only {count} files were found");
}

#[test]
fn a_team_by_names_fits_only_where_it_is_read() {
    let schemas = schemas();
    for team in [json!({"members": ["taw", {"species": "Sir Rustle"}]}), json!(["taw"])] {
        assert!(schemas["pictuary-team"].is_valid(&team) && !schemas["team"].is_valid(&team), "{team}");
        let tests = json!({"goldens": [{"name": "duel", "teams": [team, "taw"]}]});
        assert!(schemas["pictuary-tests"].is_valid(&tests), "{tests}");
    }
    assert!(!schemas["pictuary-team"].is_valid(&json!({"member": ["taw"]})));
    assert!(!schemas["pictuary-rules"].is_valid(&json!({"numbers": {"poisonDamag": 1}})));
}

#[test]
fn every_file_that_the_manual_shows_fits_a_schema() {
    let (schemas, mut count) = (schemas(), 0);
    let pages = ignore::WalkBuilder::new("docs").build().map(|entry| entry.unwrap().into_path());
    // The page of rules shows mistakes, and that of house rules a schema.
    for page in pages.filter(|path| path.extension().is_some_and(|ending| ending == "md")) {
        let text = std::fs::read_to_string(&page).unwrap();
        let blocks = text.split("```jsonc\n").skip(1).filter_map(|rest| rest.split("```").next());
        for block in blocks.filter(|_| !page.to_str().unwrap().ends_with("rules.md")) {
            let Some(value) = tree_of(block).map(|root| root.to_plain()) else { continue };
            // A lone entry, trigger, effect or order is no file.
            if ["id", "on", "type", "does"].iter().all(|key| value[key] == Value::Null) {
                assert!(
                    schemas.values().any(|schema| schema.is_valid(&value)),
                    "{}:\n{block}",
                    page.display()
                );
                count += 1;
            }
        }
    }
    assert!(count > 10, "only {count} files were found");
}
