//! Clients differ in what they escape in a URI, and some know a file only by their own spelling. So every URI is
//! made standard on its way in, and gets the client's spelling back on its way out.

use std::collections::HashMap;

use serde_json::Value;

use crate::uri;

/// The keys of the protocol that hold a URI.
const URI_KEYS: [&str; 5] = ["uri", "rootUri", "oldUri", "newUri", "href"];
/// That of a workspace edit whose own keys are URIs.
const EDITS_BY_URI: &str = "changes";

/// The client's spelling of each file and folder that it has named, by the standard one.
#[derive(Default)]
pub struct Spellings(HashMap<String, String>);

impl Spellings {
    pub fn incoming(&mut self, params: &mut Value) {
        // What the client calls an open file counts for more than what its file watcher does.
        let document = params["textDocument"]["uri"].as_str();
        self.0.extend(document.map(|spelt| (uri::standard(spelt), spelt.into())));
        each_uri(params, &mut |spelt| {
            let folders = spelt.rmatch_indices('/').map(|(end, _)| &spelt[..end]);
            for own in std::iter::once(spelt).chain(folders).filter(|own| !own.ends_with(['/', ':'])) {
                self.0.entry(uri::standard(own)).or_insert_with(|| own.into());
            }
            uri::standard(spelt)
        });
    }

    /// A file that the client has not named gets its spelling of the nearest folder that it has.
    pub fn outgoing(&self, mut message: Value) -> Value {
        each_uri(&mut message, &mut |standard| {
            let mut ends =
                std::iter::once(standard.len()).chain(standard.rmatch_indices('/').map(|(end, _)| end));
            let spelt = ends.find_map(|end| {
                let known = self.0.get(&standard[..end]).filter(|_| !standard[..end].ends_with('/'))?;
                Some(format!("{known}{}", &standard[end..]))
            });
            spelt.unwrap_or_else(|| standard.into())
        });
        message
    }
}

fn each_uri(value: &mut Value, respell: &mut dyn FnMut(&str) -> String) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| each_uri(item, respell)),
        Value::Object(members) => {
            for (key, member) in members {
                match member {
                    Value::String(text) if URI_KEYS.contains(&key.as_str()) => *text = respell(text),
                    Value::Object(edits) if key == EDITS_BY_URI => {
                        *edits = std::mem::take(edits)
                            .into_iter()
                            .map(|(uri, list)| (respell(&uri), list))
                            .collect();
                    }
                    _ => each_uri(member, respell),
                }
            }
        }
        _ => {}
    }
}
