//! A block that waits for a weather that nothing sets.

use std::collections::HashSet;

use tiltyard_game::vocabulary::keys::{rules, start_field};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, quoted};

use crate::dialect::pictuary::Contents;
use crate::dialect::pictuary::game_data::GameData;
use crate::dialect::pictuary::model::{Does, Override, Test, When};
use crate::dialect::pictuary::vocabulary::TriggerEvent::OnWeatherChange;

pub fn check(contents: &Contents, game_data: &GameData) -> Vec<Diagnostic> {
    let by_blocks = contents
        .all_blocks()
        .filter_map(|block| if let Does::Field { id, .. } = &block.does { Some(&**id) } else { None });
    let at_start = game_data.trees[0]
        .member(rules::START_FIELDS.name)
        .into_iter()
        .flat_map(|member| member.node.items());
    let set: HashSet<_> =
        by_blocks.chain(at_start.filter_map(|start| start.text_of(start_field::FIELD.name))).collect();
    let has_weather = game_data.weathers().any(|id| set.contains(id));

    let reactions = || contents.all_abilities().flat_map(|ability| &ability.reactions);
    let tests = contents.all_blocks().map(|block| (block.when.span, block.test())).chain(
        reactions()
            .flat_map(|reaction| reaction.tests.iter().map(|test| (reaction.test_span, Some(test.clone())))),
    );
    let named = tests.filter_map(|(span, test)| match test? {
        Test::Weather(id) if !set.contains(&*id) => {
            Some((span, format!("nothing sets the weather {}, so this never holds", quoted(&id))))
        }
        _ => None,
    });
    let of_any = contents
        .all_blocks()
        .filter(|block| {
            block.does == Does::Override(Override::WeatherImmunity)
                || block.when.value == When::On(OnWeatherChange)
        })
        .map(|block| block.head);
    let of_any = of_any
        .chain(
            reactions()
                .filter(|reaction| reaction.event == OnWeatherChange)
                .map(|reaction| reaction.event_span),
        )
        .filter(|_| !has_weather);
    let all =
        named.chain(of_any.map(|span| (span, "nothing sets any weather, so this never matters".into())));
    let help = "a weather is a field of the group `weather` in a Fields.json beside the monsters, which a `fieldEffect` sets";
    all.map(|(span, message)| Diagnostic::new(Rule::UnsetWeather, span, message).help(help)).collect()
}
