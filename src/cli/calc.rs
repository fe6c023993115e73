//! `tiltyard calc`.

use std::io::Write;
use std::path::PathBuf;

use tiltyard_compile::dialect::Dialect;
use tiltyard_compile::edit::Edit;
use tiltyard_project::calc::Calc;
use tiltyard_project::setup::Folder;
use tiltyard_report::{calc, write_json};

use super::options::list_item;
use super::{Exit, Failure, Format, Terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// The setup's folder
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// A species, a monster written inline such as `newt@shell:brawn=4`, or a saved team's member such as `Wisps.2`; several with commas, `Wisps.all` or `all` make a table
    #[arg(long, value_name = "MONSTER,…", required = true)]
    user: Vec<String>,
    /// Likewise [default: the same as the user]
    #[arg(long, value_name = "MONSTER,…")]
    target: Vec<String>,
    /// Any move of the game, or a derived one as FIRST+SECOND or PATTERN:PART[+PART] [default: each of the user's]
    #[arg(long = "move", value_name = "ID")]
    a_move: Option<String>,
    /// Also work out this formula, in the place of the damage formula
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    formula: Option<String>,
    /// Their state: user.hp=20, target.hpPercent=50, target.shield=10, user.stage.STAT=2, target.status.ID=STACKS, user.level=5, user.RESOURCE=40, turn=3
    #[arg(long, value_name = "WHO.KEY=VALUE", value_delimiter = ',')]
    given: Vec<String>,
    /// Fields in play; ID:user or ID:target puts one on that side only
    #[arg(long, value_name = "ID,…", value_delimiter = ',', value_parser = list_item)]
    fields: Vec<String>,
    /// One of the game's rule sets, for its level, its bans and its limits on statuses
    #[arg(long, value_name = "NAME")]
    ruleset: Option<String>,
    /// Change a value for this run only, as in `moves.snap.power=50`
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<Edit>,
    /// Give the chance of a knock-out within this many of the user's turns [default: up to 10, or 50 for a slow move]
    #[arg(long, value_name = "N")]
    turns: Option<u32>,
    /// The tries behind a figure that is not exact [default: 2000, and fewer for a large table]
    #[arg(long, value_name = "N")]
    count: Option<u64>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

pub fn run(arguments: Arguments, dialect: Option<Dialect>, out: &mut dyn Write) -> Result<Exit, Failure> {
    let Arguments {
        folder,
        user,
        target,
        a_move,
        formula,
        given,
        fields,
        ruleset,
        set,
        turns,
        count,
        format,
    } = arguments;
    let setup = Folder { path: folder, dialect }.into();
    let (user, target) = (user.join(","), (!target.is_empty()).then(|| target.join(",")));
    let request =
        Calc { setup, user, target, move_id: a_move, formula, given, fields, ruleset, set, turns, count };
    let calculation = tiltyard_project::run(&request, &Terminal::default())?;
    match format {
        Format::Text => calc::document(&calculation).write_text(out)?,
        Format::Json => write_json(out, &calculation)?,
    }
    Ok(Exit::Done)
}
