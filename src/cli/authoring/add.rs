//! `tiltyard add`.

use std::io::Write;

use tiltyard_compile::dialect::Dialect;
use tiltyard_compile::edit::Edit;
use tiltyard_project::authoring::ask::Asker;
use tiltyard_project::authoring::{Add, NewEntry};

use super::{Saving, SetupFolder, kind_name, kind_of};
use crate::cli::options::list_item;
use crate::cli::{Exit, Failure, Terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// monster, move, status, ability, item, field, type, stat, category, hit-type or team. In hexarena: skill, origin, species, squad or character
    #[arg(value_parser = kind_name)]
    kind: Option<String>,
    #[command(flatten)]
    entry: Entry,
    /// Take the default for whatever is not given
    #[arg(long, short)]
    yes: bool,
    #[command(flatten)]
    setup: SetupFolder,
    #[command(flatten)]
    saving: Saving,
}

/// What is known of the new entry.
#[derive(clap::Args)]
struct Entry {
    /// Its id; for a team, its name
    id: Option<String>,
    /// Start from a copy of this entry
    #[arg(long, value_name = "ID")]
    from: Option<String>,
    /// Add these ready-made behaviours; `tiltyard show presets` lists them
    #[arg(long, value_name = "NAME,…", value_delimiter = ',', value_parser = list_item)]
    preset: Vec<String>,
    /// A value for a preset, as in `--with percent=10`; several of one name go in order to the presets that take it
    #[arg(long, value_name = "NAME=VALUE")]
    with: Vec<String>,
    /// Set any key of the entry, as in `--set baseStats.hp=90`
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<Edit>,
    /// Its name for players [default: from its id]
    #[arg(long, help_heading = "Keys")]
    name: Option<String>,
    /// Words for players
    #[arg(long, help_heading = "Keys", value_name = "TEXT")]
    description: Option<String>,
    /// A move's type, or a monster's types
    #[arg(long = "type", visible_aliases = ["types", "element"], help_heading = "Keys", value_name = "ID,…")]
    element: Option<String>,
    /// A move's category
    #[arg(long, help_heading = "Keys", value_name = "ID")]
    category: Option<String>,
    /// A move's power: a number or a formula
    #[arg(long, help_heading = "Keys")]
    power: Option<String>,
    /// A move's accuracy [default: it never misses]
    #[arg(long, help_heading = "Keys", value_name = "PERCENT")]
    accuracy: Option<String>,
    /// A move's uses in a battle
    #[arg(long, help_heading = "Keys", value_name = "N")]
    pp: Option<String>,
    /// A move's cooldown
    #[arg(long, help_heading = "Keys", value_name = "TURNS")]
    cooldown: Option<String>,
    /// What a monster can learn [default: the moves of its types, and those without one]
    #[arg(long, help_heading = "Keys", value_name = "ID,…")]
    moves: Option<String>,
    /// The abilities that a monster may have
    #[arg(long, help_heading = "Keys", value_name = "ID,…")]
    abilities: Option<String>,
    /// A team's species, each with its first ability and moves. A squad's characters may be ID@LEVEL
    #[arg(long, help_heading = "Keys", value_name = "ID,…", value_delimiter = ',', value_parser = list_item)]
    members: Vec<String>,
    /// What a hexarena character is made from [default: the first]
    #[arg(long, help_heading = "Keys", value_name = "ID")]
    archetype: Option<String>,
    /// Where it comes from [default: the first that may carry its kit]
    #[arg(long, help_heading = "Keys", value_name = "ID")]
    origin: Option<String>,
    /// Every monster's base value of a stat [default: 50]
    #[arg(long, help_heading = "Keys", value_name = "N")]
    base: Option<u32>,
    /// What a type's moves multiply their damage by, as in `moss=2,brine=0.5`
    #[arg(long, help_heading = "Keys", value_name = "TYPE=N,…", value_delimiter = ',')]
    against: Vec<String>,
    /// The same for other types' moves against it
    #[arg(long, help_heading = "Keys", value_name = "TYPE=N,…", value_delimiter = ',')]
    suffers: Vec<String>,
}

pub fn run(
    Arguments { kind, entry, yes, setup, saving }: Arguments,
    dialect: Option<Dialect>,
    out: &mut dyn Write,
) -> Result<Exit, Failure> {
    let (setup, terminal) = (setup.read(dialect)?, Terminal::asking(yes));
    let kind = kind_of(Asker::new(&terminal), setup.draft(), kind.as_deref())?;
    let Entry {
        id,
        from,
        preset,
        with,
        set,
        name,
        description,
        element,
        category,
        power,
        accuracy,
        pp,
        cooldown,
        moves,
        abilities,
        members,
        archetype,
        origin,
        base,
        against,
        suffers,
    } = entry;
    let entry = NewEntry {
        id,
        from,
        preset,
        with,
        set,
        name,
        description,
        element,
        category,
        power,
        accuracy,
        pp,
        cooldown,
        moves,
        abilities,
        members,
        archetype,
        origin,
        base,
        against,
        suffers,
    };
    saving.run(&Add { setup: setup.into(), kind, entry }, &terminal, out)
}
