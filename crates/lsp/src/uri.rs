//! Between `file:` URIs and paths.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub fn to_path(uri: &Uri) -> Option<PathBuf> {
    path_text(uri.as_str(), cfg!(windows)).map(PathBuf::from)
}

pub fn of_path(path: &Path) -> Option<Uri> {
    uri_text(path.to_str()?, cfg!(windows)).parse().ok()
}

fn path_text(uri: &str, is_windows: bool) -> Option<String> {
    let (scheme, rest) = uri.split(['?', '#']).next()?.split_once(':')?;
    let (host, path) = rest
        .strip_prefix("//")
        .map_or(("", rest), |rest| rest.split_at(rest.find('/').unwrap_or(rest.len())));
    let path = percent_decode_str(path).decode_utf8().ok().filter(|_| scheme.eq_ignore_ascii_case("file"))?;
    match (host.is_empty() || host.eq_ignore_ascii_case("localhost"), is_windows, path.as_bytes()) {
        (true, false, _) => Some(path.into()),
        (false, false, _) => None,
        // Clients differ in the case of a drive's letter.
        (true, true, [b'/', drive, b':', ..]) => {
            Some(format!("{}{}", drive.to_ascii_uppercase() as char, path[2..].replace('/', "\\")))
        }
        (true, true, _) => Some(path.replace('/', "\\")),
        (false, true, _) => Some(format!("\\\\{host}{}", path.replace('/', "\\"))),
    }
}

fn uri_text(path: &str, is_windows: bool) -> String {
    let path = if is_windows {
        path.replace("\\\\?\\UNC\\", "\\\\").replace("\\\\?\\", "").replace('\\', "/")
    } else {
        path.into()
    };
    let start = match path.as_bytes() {
        [b'/', b'/', ..] if is_windows => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    format!("{start}{}", utf8_percent_encode(&path, ESCAPED))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uris_and_paths_agree_on_every_system() {
        for (uri, is_windows, path) in [
            ("file:///my%20g%C3%A2me/%5Bx%5D%23.json", false, "/my gâme/[x]#.json"),
            ("file:///C%3A/a%20b/Moves.json", true, "C:\\a b\\Moves.json"),
            ("file://host/share/Moves.json", true, "\\\\host\\share\\Moves.json"),
        ] {
            assert_eq!(
                (path_text(uri, is_windows).as_deref(), uri_text(path, is_windows).as_str()),
                (Some(path), uri)
            );
        }
        assert_eq!(path_text("FILE:///c:/a", true).as_deref(), Some("C:\\a"));
        assert_eq!(path_text("file://localhost/a", false), path_text("file:/a", false));
        assert_eq!(uri_text("\\\\?\\C:\\a", true), "file:///C%3A/a");
        assert_eq!(path_text("untitled:Moves.json", false), None);
    }
}
