//! `tiltyard explain`.

use std::io::Write;

use tiltyard_project::manual::Explain;
use tiltyard_report::manual::{page, page_names};
use tiltyard_report::write_json;
use tiltyard_syntax::diagnostic::Rule;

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
    let found = tiltyard_project::run(&Explain { name: arguments.name.clone() }, &())?;
    let bold = anstyle::Style::new().bold();
    match (&arguments.name, arguments.format) {
        (_, Format::Json) => write_json(out, &serde_json::json!({ "topics": found }))?,
        (None, _) => Rule::ALL.iter().try_for_each(|rule| {
            writeln!(out, "{:<25}{:<9}{}", rule.name(), rule.severity().name(), rule.summary())
        })?,
        (Some(_), _) => {
            let texts: Vec<_> = found
                .iter()
                .map(|topic| format!("{bold}{}{bold:#} ({})\n\n{}\n", topic.name, topic.kind, topic.text))
                .collect();
            out.write_all(texts.join("\n").as_bytes())?;
        }
    }
    Ok(Exit::Done)
}
