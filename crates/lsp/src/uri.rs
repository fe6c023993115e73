//! Between `file:` URIs and paths. It reads a URI however little of it is escaped, and escapes all that it writes.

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

/// The one spelling that the server has for a URI, which is valid whatever the client sent.
pub fn standard(uri: &str) -> String {
    match path_text(uri, cfg!(windows)) {
        Some(path) => uri_text(&path, cfg!(windows)),
        None => format!("other:{}", utf8_percent_encode(uri, NON_ALPHANUMERIC)),
    }
}

fn path_text(uri: &str, is_windows: bool) -> Option<String> {
    // Some clients leave these marks unescaped in a name, so they end a path only after a whole file's name.
    let ends_path = |&(at, _): &(usize, &str)| {
        !uri[at..].contains('/') && [".json", ".toml"].iter().any(|ending| uri[..at].ends_with(ending))
    };
    let uri = uri.match_indices(['?', '#']).find(ends_path).map_or(uri, |(at, _)| &uri[..at]);
    let (_, rest) = uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
    // Bytes that are no text were never escapes, as in `100%done`.
    let rest = percent_decode_str(rest).decode_utf8().unwrap_or(rest.into());
    let (host, path) = match rest.strip_prefix("//") {
        // A drive, where the host should be.
        Some(after) if after.as_bytes().get(1) == Some(&b':') => ("", &rest[1..]),
        Some(after) => after.split_at(after.find('/').unwrap_or(after.len())),
        None => ("", Some(&*rest).filter(|path| path.starts_with('/'))?),
    };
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

    #[test]
    fn a_uri_is_read_however_little_of_it_is_escaped() {
        for (uri, is_windows, path) in [
            ("file:///my gâme/[x]{1}|^.json", false, "/my gâme/[x]{1}|^.json"),
            ("file:///C# games/why?/100%done/50%/a.json", false, "/C# games/why?/100%done/50%/a.json"),
            ("file:///game/Moves.json#L3", false, "/game/Moves.json"),
            ("file://c:/a b/Moves.json", true, "C:\\a b\\Moves.json"),
            ("file:///c%3a/a/Moves.json", true, "C:\\a\\Moves.json"),
            ("file://LOCALHOST/d:\\a\\Moves.json", true, "D:\\a\\Moves.json"),
        ] {
            assert_eq!(path_text(uri, is_windows).as_deref(), Some(path), "{uri}");
        }
        for uri in
            ["", ":", "file:", "file://", "file:x", "file:///é:", "untitled:New 1", "a b", "file://[/%"]
        {
            assert!(standard(uri).parse::<Uri>().is_ok(), "{uri}");
        }
    }
}
