//! Parsing numbers that a spreadsheet has rewritten: `9.0`, `2,770`, `9E+00`.

use crate::text::{Message, Quoted, Separator, messages, quoted};

messages! {
    pub enum NumeralError {
        /// The number is in scientific notation, and may have lost digits.
        Rounded { cell: Quoted },
        /// The value depends on the decimal mark: `2.000` could be 2 or 2000. `readings` lists the
        /// possible values.
        Ambiguous { cell: Quoted, readings: Message },
    }
}

/// No-break spaces that are used as thousands separators. An ordinary space is not included, since
/// it separates two values.
const GROUPING_SPACES: [char; 2] = ['\u{A0}', '\u{202F}'];

/// The decimal and grouping marks of a locale.
#[derive(Debug, Clone, Copy)]
pub struct Notation {
    decimal: char,
    thousands: char,
}

impl Notation {
    const POINT: Self = Self { decimal: '.', thousands: ',' };
    const COMMA: Self = Self { decimal: ',', thousands: '.' };

    /// Returns the notations that a CSV file with this delimiter may use. A semicolon suggests a
    /// decimal comma, but is also used with a decimal point.
    pub fn possible_with(delimiter: u8) -> &'static [Self] {
        match delimiter {
            b';' => &[Self::POINT, Self::COMMA],
            _ => &[Self::POINT],
        }
    }

    /// Returns the digits before and after the decimal mark, or None if the text is not a number in
    /// this notation.
    fn split(self, text: &str) -> Option<(String, &str)> {
        let (whole, fraction) = match text.split_once(self.decimal) {
            Some((_, fraction)) if !is_digits(fraction) => return None,
            parts => parts.unwrap_or((text, "")),
        };
        let is_separator = |mark| mark == self.thousands || GROUPING_SPACES.contains(&mark);
        let groups: Vec<&str> = whole.split(is_separator).collect();
        // With thousands separators, a number must look like `12,345,678`: one to three digits
        // without a leading zero, and then groups of exactly three.
        let well_grouped = match groups[..] {
            [first, ref rest @ ..] if !rest.is_empty() => {
                (1..=3).contains(&first.len())
                    && !first.starts_with('0')
                    && rest.iter().all(|group| group.len() == 3)
            }
            _ => true,
        };
        let digits = groups.concat();
        (well_grouped && is_digits(&digits)).then_some((digits, fraction))
    }

    /// Returns the digits of a whole number, and None for any other text. Fails if the number is in
    /// scientific notation and may have lost digits.
    fn read(self, text: &str) -> Option<Result<String, DigitsLost>> {
        let (mantissa, shift) = match text.split_once("E+") {
            Some((mantissa, exponent)) => (mantissa, exponent.parse().ok()?),
            None => (text, 0),
        };
        let (whole, fraction) = self.split(mantissa)?;
        // The exponent moves `shift` digits from the fraction to the whole part. If the fraction
        // has fewer digits than that, as in `2.77E+03`, the remaining digits are unknown.
        let Some((shifted, rest)) = fraction.split_at_checked(shift) else {
            return Some(Err(DigitsLost));
        };
        rest.bytes().all(|digit| digit == b'0').then(|| Ok(whole + shifted))
    }
}

/// The error for a number such as `2.77E+03`, whose last digits are not known.
struct DigitsLost;

/// Rewrites a whole number as plain digits, such as `2,770.00` as `2770`. Any other text is
/// returned unchanged. Fails if the number may have lost digits, or if the `notations` give it
/// different values.
pub fn plain_digits(cell: &str, notations: &[Notation]) -> Result<String, NumeralError> {
    let ascii_cell: String = cell.chars().map(to_ascii_digit).collect();
    let readings = notations
        .iter()
        .filter_map(|notation| notation.read(&ascii_cell))
        .collect::<Result<Vec<_>, _>>()
        .map_err(|DigitsLost| NumeralError::Rounded { cell: quoted(cell) })?;
    only_reading(cell, readings)
}

/// Rewrites a number that may have a fraction with a decimal point and no grouping, such as `12,5`
/// as `12.5`. In any other text, only commas change, to points. Fails if the `notations` give the
/// number different values, as they do for `12,500`.
pub fn plain_decimal(cell: &str, notations: &[Notation]) -> Result<String, NumeralError> {
    let ascii_cell: String = cell.chars().map(to_ascii_digit).collect();
    let readings: Vec<String> = notations
        .iter()
        .filter_map(|notation| notation.split(&ascii_cell))
        .map(|(whole, fraction)| match fraction.trim_end_matches('0') {
            "" => whole,
            fraction => format!("{whole}.{fraction}"),
        })
        .collect();
    if readings.is_empty() {
        // No notation fits, so a comma here is not a thousands separator. Take it as a decimal
        // mark, whatever the delimiter of the CSV file is.
        return Ok(plain_digits(cell, notations)?.replace(',', "."));
    }
    only_reading(cell, readings)
}

/// `readings` are the cell's values in the notations that fit it. Returns their common value, or
/// the cell itself if there are none. Fails if they differ.
fn only_reading(cell: &str, mut readings: Vec<String>) -> Result<String, NumeralError> {
    readings.dedup();
    match &readings[..] {
        [] => Ok(cell.to_owned()),
        [digits] => Ok(digits.clone()),
        _ => Err(NumeralError::Ambiguous {
            cell: quoted(cell),
            readings: Message::join(Separator::Or, readings),
        }),
    }
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Turns a full-width digit, which a Korean keyboard can type, into its ASCII digit.
fn to_ascii_digit(character: char) -> char {
    let value = u32::from(character).wrapping_sub('０'.into());
    char::from_digit(value, 10).unwrap_or(character)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(cell: &str, delimiter: u8) -> Result<String, String> {
        plain_digits(cell, Notation::possible_with(delimiter)).map_err(|error| error.to_string())
    }

    #[test]
    fn each_spelling_of_a_whole_number_gives_its_digits() {
        for (cell, delimiter, digits) in [
            ("9.0", b',', "9"),
            ("9.000", b',', "9"),
            ("9,00", b';', "9"),
            ("10,000", b',', "10000"),
            ("2,770.00", b'\t', "2770"),
            ("2.770", b';', "2770"),
            ("2\u{A0}770", b';', "2770"),
            ("9E+00", b',', "9"),
            ("2.10E+01", b',', "21"),
            ("２１", b',', "21"),
        ] {
            assert_eq!(read(cell, delimiter).as_deref(), Ok(digits), "{cell}");
        }
    }

    #[test]
    fn other_text_is_left_unchanged() {
        for cell in
            ["09", "9.5", "9.", ".0", "2.770", "2 770", "1,2", "0,009", "1e+06", "9E+", "", "아홉"]
        {
            assert_eq!(read(cell, b',').as_deref(), Ok(cell));
        }
    }

    #[test]
    fn a_fraction_is_never_read_as_thousands() {
        let read = |cell, delimiter| {
            plain_decimal(cell, Notation::possible_with(delimiter))
                .map_err(|error| error.to_string())
        };
        for (cell, delimiter, number) in [
            ("12,5", b';', "12.5"),
            ("12,5", b'\t', "12.5"),
            ("12.50", b';', "12.5"),
            ("33.333", b',', "33.333"),
            ("0,125", b';', "0.125"),
            ("1,000", b',', "1000"),
            ("30", b';', "30"),
            ("3E+00", b',', "3"),
        ] {
            assert_eq!(read(cell, delimiter).as_deref(), Ok(number), "{cell}");
        }
        assert!(read("12,500", b';').unwrap_err().contains("could be 12500 or 12.5"));
        assert!(read("33.333", b';').unwrap_err().contains("could be 33.333 or 33333"));
    }

    #[test]
    fn ambiguous_input_is_rejected() {
        assert!(read("2.000", b';').unwrap_err().contains("could be 2 or 2000"));
        assert!(read("2.77E+03", b',').unwrap_err().contains("may have lost digits"));
    }
}
