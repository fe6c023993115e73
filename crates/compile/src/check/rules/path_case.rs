//! An image's path that only Windows can follow.

use tiltyard_syntax::diagnostic::{Diagnostic, Fix, Quoting, Rule, quoted};

use super::{Context, Doc, Example};

pub(super) const DOC: Doc = Doc {
    rule: Rule::PathCase,
    why: "Windows ignores letter case and takes `\\` for `/`. Linux does neither, so the image is lost there.",
    example: Some(Example {
        file: "Bakemons.json",
        bad: r#"{"id": "newt", "baseStats": {"hp": 50, "atk": 50, "def": 50, "spe": 50}, "moves": ["jab"], "image": "assets/Newt.PNG"}"#,
        good: r#"{"id": "newt", "baseStats": {"hp": 50, "atk": 50, "def": 50, "spe": 50}, "moves": ["jab"], "image": "Assets/newt.png"}"#,
    }),
    fix: Some("Safe: writes the path as the disk spells it."),
};

pub(super) fn check(cx: &mut Context) {
    for image in cx.setup.species.iter().flat_map(|species| &species.image) {
        if let Some(spelt) = (cx.find_file)(&image.value).filter(|spelt| *spelt != image.value) {
            let message = format!("this path works on Windows only: the file is {}", quoted(&spelt));
            let fix = Fix::replace(image.span, Quoting::Json.quote(&spelt)).safe_if(true);
            cx.report(Diagnostic::new(Rule::PathCase, image.span, message).fix(fix));
        }
    }
}
