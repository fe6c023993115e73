//! `tiltyard explain`.

use std::io::Write;

use tiltyard_report::manual::{page, page_names, topics};
use tiltyard_report::write_json;
use tiltyard_syntax::diagnostic::{Rule, nearest, quoted};

use super::{Exit, Failure, Format};

#[derive(clap::Args)]
pub struct Arguments {
    /// A rule, key, event, effect, function or variable [default: list the rules]
    name: Option<String>,
    /// Print a whole reference page, in Markdown
    #[arg(long, value_parser = clap::builder::PossibleValuesParser::new(page_names()), conflicts_with_all = ["name", "format"])]
    page: Option<String>,
    /// How to print it
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    if let Some(text) = arguments.page.as_deref().and_then(page) {
        out.write_all(text.as_bytes())?;
        return Ok(Exit::Done);
    }
    let all = topics();
    // `move.power`, `floor()` and `{self}` are asked for as they are written.
    let wanted = arguments
        .name
        .as_deref()
        .map(|name| name.rsplit('.').next().unwrap_or(name).trim_matches(['(', ')', '{', '}', ' ']));
    let is_wanted =
        |name: &str| wanted.map_or(Rule::named(name).is_some(), |wanted| name.eq_ignore_ascii_case(wanted));
    let found: Vec<_> = all.iter().filter(|topic| is_wanted(topic.name)).collect();
    let bold = anstyle::Style::new().bold();
    match (wanted, arguments.format) {
        (Some(name), _) if found.is_empty() => {
            let help = nearest(name, all.iter().map(|topic| topic.name))
                .map(|near| format!("did you mean `{near}`?"));
            return Err(Failure::Usage {
                message: format!("no rule, key, event, effect or function is named {}", quoted(name)),
                help,
            });
        }
        (_, Format::Json) => write_json(out, &serde_json::json!({ "topics": found }))?,
        (None, _) => Rule::ALL.iter().try_for_each(|it| {
            writeln!(out, "{:<25}{:<9}{}", it.name(), it.severity().name(), it.summary())
        })?,
        (Some(_), _) => {
            let texts: Vec<_> = found
                .iter()
                .map(|it| format!("{bold}{}{bold:#} ({})\n\n{}\n", it.name, it.kind, it.text))
                .collect();
            out.write_all(texts.join("\n").as_bytes())?;
        }
    }
    Ok(Exit::Done)
}
