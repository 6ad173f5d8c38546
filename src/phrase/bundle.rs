//! The Fluent messages of one language, and looking one up.

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

pub(crate) struct Bundle(FluentBundle<FluentResource>);

impl Bundle {
    pub(crate) fn new(code: &str, text: &str) -> Self {
        let mut bundle =
            FluentBundle::new_concurrent(vec![code.parse().expect("it is a language")]);
        // The marks would show in terminals, and no language here runs from right to left.
        bundle.set_use_isolating(false);
        let resource = FluentResource::try_new(text.into()).expect("the file is Fluent");
        bundle.add_resource(resource).expect("no key comes twice");
        Self(bundle)
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.0.has_message(key)
    }

    /// The message's `attribute` if it has that, or else its value. A value that is not given stays
    /// as `{$name}`.
    pub(crate) fn format(
        &self,
        key: &str,
        attribute: Option<&str>,
        values: &[(&str, FluentValue<'_>)],
    ) -> String {
        let pattern = self.0.get_message(key).and_then(|message| {
            let preferred = attribute.and_then(|name| message.get_attribute(name));
            preferred.map(|attribute| attribute.value()).or(message.value())
        });
        debug_assert!(pattern.is_some(), "there is no message {key}");
        let values = FluentArgs::from_iter(values.iter().cloned());
        pattern.map_or(key.into(), |pattern| {
            self.0.format_pattern(pattern, Some(&values), &mut Vec::new()).into()
        })
    }
}
