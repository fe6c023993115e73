//! Images that are named but not there. They make one finding for the whole setup.

use super::Context;
use crate::diagnostic::{Diagnostic, Rule, counted, listed, quoted};

pub(super) fn check(cx: &mut Context) {
    let images = cx.setup.species.iter().flat_map(|species| &species.image);
    let missing: Vec<_> = images.filter(|image| !(cx.has_file)(&image.value)).collect();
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
