//! A block that waits for a weather that nothing sets.

use std::collections::HashSet;

use tiltyard_game::vocabulary::keys::{rules, start_field};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, quoted};

use crate::dialect::pictuary::Cast;
use crate::dialect::pictuary::model::{Does, Override, Test, When};
use crate::dialect::pictuary::vocabulary::TriggerEvent::OnWeatherChange;
use crate::dialect::pictuary::world::World;

pub fn check(cast: &Cast, world: &World) -> Vec<Diagnostic> {
    let by_blocks = cast
        .all_blocks()
        .filter_map(|it| if let Does::Field { id, .. } = &it.does { Some(&**id) } else { None });
    let at_start = world.trees[0].member(rules::START_FIELDS.name).into_iter().flat_map(|it| it.node.items());
    let set: HashSet<_> =
        by_blocks.chain(at_start.filter_map(|it| it.text_of(start_field::FIELD.name))).collect();
    let has_weather = world.weathers().any(|id| set.contains(id));

    let reactions = || cast.all_abilities().flat_map(|it| &it.reactions);
    let tests = cast
        .all_blocks()
        .map(|it| (it.when.span, it.test()))
        .chain(reactions().map(|it| (it.test_span, it.test.clone())));
    let named = tests.filter_map(|(span, test)| match test? {
        Test::Weather(id) if !set.contains(&*id) => {
            Some((span, format!("nothing sets the weather {}, so this never holds", quoted(&id))))
        }
        _ => None,
    });
    let of_any = cast
        .all_blocks()
        .filter(|it| {
            it.does == Does::Override(Override::WeatherImmunity) || it.when.value == When::On(OnWeatherChange)
        })
        .map(|it| it.head);
    let of_any = of_any
        .chain(reactions().filter(|it| it.event == OnWeatherChange).map(|it| it.event_span))
        .filter(|_| !has_weather);
    let all =
        named.chain(of_any.map(|span| (span, "nothing sets any weather, so this never matters".into())));
    let help = "a weather is a field of the group `weather` in a Fields.json beside the monsters, which a `fieldEffect` sets";
    all.map(|(span, message)| Diagnostic::new(Rule::UnsetWeather, span, message).help(help)).collect()
}
