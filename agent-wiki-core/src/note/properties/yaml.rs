//! Reads YAML properties as strings and flat lists of them, at a cost bounded by their size.

use super::Property;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use std::cell::Cell;
use std::fmt;

/// Replaces the values that were read line by line with the parser's. Numbers stay as they were
/// written, since `1.10` is not `1.1`. The error is the line of the fault.
pub(super) fn refine(text: &str, first_line: u32, known: &mut Vec<Property>) -> Result<(), u32> {
    // Aliases can repeat a value many times over.
    let allowance = Cell::new(4 * text.len());
    let parsed = serde_yaml::Deserializer::from_str(text)
        .deserialize_any(Pairs(&allowance))
        .map_err(|error| first_line + error.location().map_or(0, |at| at.line() as u32 - 1))?;
    for (key, values) in parsed.into_iter().filter(|(_, values)| !values.is_empty()) {
        match known.iter_mut().find(|property| property.key == key) {
            Some(property) => property.values = values,
            None => known.push(Property { key, values, line: first_line }),
        }
    }
    Ok(())
}

struct Pairs<'a>(&'a Cell<usize>);

impl<'de> Visitor<'de> for Pairs<'_> {
    type Value = Vec<(String, Vec<String>)>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("keys and values")
    }

    fn visit_none<E: Error>(self) -> Result<Self::Value, E> {
        Ok(Vec::new())
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        Ok(Vec::new())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut pairs = Vec::new();
        while let Some(key) = map.next_key_seed(Strings(self.0))? {
            pairs.push((key.concat().to_lowercase(), map.next_value_seed(Strings(self.0))?));
        }
        Ok(pairs)
    }
}

/// The strings of one value. Holds the bytes that may still be spent.
#[derive(Clone, Copy)]
struct Strings<'a>(&'a Cell<usize>);

impl Strings<'_> {
    fn take<E: Error>(self, text: &str) -> Result<Vec<String>, E> {
        let left = self.0.get().checked_sub(text.len() + 1);
        self.0.set(left.ok_or_else(|| E::custom("too many aliases"))?);
        Ok(Vec::from_iter(Some(text.trim().to_owned()).filter(|text| !text.is_empty())))
    }
}

impl<'de> DeserializeSeed<'de> for Strings<'_> {
    type Value = Vec<String>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        from.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Strings<'_> {
    type Value = Vec<String>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a value")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        self.take(text)
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Self::Value, E> {
        self.take(if value { "true" } else { "false" })
    }

    fn visit_i64<E: Error>(self, _: i64) -> Result<Self::Value, E> {
        self.take("")
    }

    fn visit_u64<E: Error>(self, _: u64) -> Result<Self::Value, E> {
        self.take("")
    }

    fn visit_u128<E: Error>(self, _: u128) -> Result<Self::Value, E> {
        self.take("")
    }

    fn visit_f64<E: Error>(self, _: f64) -> Result<Self::Value, E> {
        self.take("")
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        self.take("")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut values = self.take("")?;
        while let Some(more) = list.next_element_seed(self)? {
            values.extend(more);
        }
        Ok(values)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        while map.next_entry::<IgnoredAny, IgnoredAny>()?.is_some() {
            self.take::<A::Error>("")?;
        }
        self.take("")
    }
}
