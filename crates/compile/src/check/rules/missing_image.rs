//! Images that are named but not there. They make one finding for the whole setup.

use tiltyard_syntax::diagnostic::{Diagnostic, Rule, counted, listed, quoted};

use super::{Context, Doc, Example};

pub(super) const DOC: Doc = Doc {
    rule: Rule::MissingImage,
    why: "The path starts at the setup's folder. All missing images make one finding.",
    example: Some(Example {
        file: "Bakemons.json",
        bad: r#"{"id": "newt", "baseStats": {"hp": 50, "atk": 50, "def": 50, "spe": 50}, "moves": ["jab"], "image": "Assets/nwet.png"}"#,
        good: r#"{"id": "newt", "baseStats": {"hp": 50, "atk": 50, "def": 50, "spe": 50}, "moves": ["jab"], "image": "Assets/newt.png"}"#,
    }),
    fix: None,
};

pub(super) fn check(cx: &mut Context) {
    let images = cx.setup.species.iter().flat_map(|species| &species.image);
    let missing: Vec<_> = images.filter(|image| (cx.find_file)(&image.value).is_none()).collect();
    let Some((first, rest)) = missing.split_first() else { return };
    let finding = Diagnostic::new(
        Rule::MissingImage,
        first.span,
        format!("there is no image {}", quoted(&first.value)),
    );
    cx.report(match rest.len() {
        0 => finding.help("the path starts at the setup's folder"),
        more => {
            let others = listed(rest.iter().map(|image| image.value.as_str()));
            finding.help(format!("{} missing too: {others}", counted(more, "other")))
        }
    });
}
