//! The short forms of paths, which name a monster, a move or an ability without saying where it stands.

use tiltyard_game::vocabulary::Kind;

use super::files::parts;
use super::vocabulary::monster;
use crate::edit::path::after;
use crate::edit::roots::root_name;
use crate::edit::{PathError, Root};
use crate::parts::{DataFile, Part};

/// The full path, if this one names a monster by its id alone, or a move or an ability in one.
pub fn full_path(roots: &[Root], path: &str) -> Result<Option<String>, PathError> {
    let (species, mut found) = (root_name(DataFile::Species), Vec::new());
    if roots.iter().any(|root| after(&root.name, path).is_some()) {
        return Ok(None);
    }
    for (root, id) in roots
        .iter()
        .filter(|root| matches!(root.part, Part::Entry))
        .filter_map(|root| Some((root, after(&species, &root.name)?)))
    {
        let mut add = |place: &str, rest: Option<&str>| {
            found.extend(rest.map(|rest| {
                [&root.name, place, rest]
                    .into_iter()
                    .filter(|step| !step.is_empty())
                    .collect::<Vec<_>>()
                    .join(".")
            }))
        };
        add("", after(id, after("monsters", path).unwrap_or(path)));
        let (tree, mut moves) = (root.rough_tree(), 0..);
        for (kind, full, _) in parts(id, &tree) {
            let place = if kind == Kind::Move {
                format!("{}.{}", monster::MOVEPOOL.name, moves.next().unwrap_or(0))
            } else {
                monster::SPECIAL_ABILITY.name.into()
            };
            add(
                &place,
                after(&kind.plural(), path)
                    .and_then(|rest| after(&full, rest).or_else(|| after(&full[id.len() + 1..], rest))),
            );
        }
    }
    match &found[..] {
        [_, _, ..] => Err(PathError::SeveralMonsters { paths: found }),
        _ => Ok(found.pop()),
    }
}
