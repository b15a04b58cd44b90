//! Macros that implement `ToMessage`, so that a type can be shown to users.

/// Declares enums whose variants are translated messages.
///
/// The text of a variant is in the Fluent translation files, under the key `Enum.Variant`. The text
/// can use each field as an argument: a field `path` is `$path`, and a single unnamed field is
/// `$value`.
macro_rules! messages {
    ($($(#[$attribute:meta])* $visibility:vis enum $name:ident {$(
        $(#[$variant_attribute:meta])*
        $variant:ident $(($unnamed_type:ty))? $({ $($field:ident: $field_type:ty),* })?,
    )*})*) => {$(
        #[derive(Debug, Clone, PartialEq, Eq)]
        $(#[$attribute])*
        $visibility enum $name {
            $(
                $(#[$variant_attribute])*
                $variant $(($unnamed_type))? $({ $($field: $field_type),* })?,
            )*
        }

        impl $crate::text::ToMessage for $name {
            fn to_message(&self) -> $crate::text::Message {
                match self {$(
                    Self::$variant
                        $(($crate::text::bind!($unnamed_type, value)))?
                        $({ $($field),* })?
                    => {
                        let key = concat!(stringify!($name), ".", stringify!($variant));
                        $crate::text::Message::phrase(key, &[
                            $(("value", value as &$unnamed_type))?
                            $($((stringify!($field), $field)),*)?
                        ])
                    }
                )*}
            }
        }

        impl From<$name> for $crate::text::Message {
            fn from(value: $name) -> Self {
                $crate::text::ToMessage::to_message(&value)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                $crate::text::ToMessage::to_message(self).fmt(f)
            }
        }

        // Register the enum, so that a test can check that every variant has a translation.
        #[cfg(test)]
        inventory::submit!($crate::text::tests::Declared(stringify!($name), &[$((
            stringify!($variant),
            &[$($crate::text::bind!($unnamed_type, "value"))? $($(stringify!($field)),*)?],
        )),*]));
    )*};
}

/// Expands to its second argument and discards the first.
///
/// `messages!` must emit `value` only for a variant that has an unnamed field. An optional group
/// `$(...)?` must mention the metavariable that it depends on, so the group passes the field's type
/// to this macro.
macro_rules! bind {
    ($ignored_type:ty, $token:tt) => {
        $token
    };
}

/// Implements `ToMessage` through `Display`, for types that need no translation, such as codes and
/// numbers.
macro_rules! same_in_every_language {
    ($($kind:ty),*) => {$(
        impl $crate::text::ToMessage for $kind {
            fn to_message(&self) -> $crate::text::Message {
                $crate::text::Message::verbatim(self)
            }
        }
    )*};
}

pub(crate) use {bind, messages, same_in_every_language};
