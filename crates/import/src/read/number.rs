//! Numbers as programs write them, and as people and spreadsheets do.

use model::scenario::typed::is_grouping;

const POWERS_OF_TEN: [f64; 19] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18,
];

/// The value and length of the `123` or `123.45` that `bytes` starts with. The fast path of every reader.
///
/// Kept for speed: the whole import of a 60 MB Prometheus answer takes 1.16 to 1.27 times as long with fast-float2,
/// and 1.5 times with `str::parse` (native, opt-level 3, best of 5 to 15). Every other spelling goes to `str::parse`.
#[inline(always)]
pub fn leading_decimal(bytes: &[u8]) -> Option<(f64, usize)> {
    let (mut mantissa, mut length) = bytes
        .first_chunk()
        .and_then(eight_digits)
        .map_or((0, 0), |number| (number, 8));
    let mut digits = |length: &mut usize| {
        while let Some(digit) = bytes
            .get(*length)
            .map(|byte| byte.wrapping_sub(b'0'))
            .filter(|&digit| digit < 10)
        {
            mantissa = mantissa.wrapping_mul(10).wrapping_add(i64::from(digit));
            *length += 1;
        }
    };
    digits(&mut length);
    let whole = length;
    if whole == 0 || bytes.get(whole) != Some(&b'.') {
        return (1..=18)
            .contains(&whole)
            .then_some((mantissa as f64, whole));
    }
    length += 1;
    digits(&mut length);
    (length <= 19).then(|| (mantissa as f64 / POWERS_OF_TEN[length - whole - 1], length))
}

/// Eight digits at once, as an epoch time starts with: neighbours are joined into pairs, then fours, then all.
#[inline(always)]
fn eight_digits(bytes: &[u8; 8]) -> Option<i64> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let digits = u64::from_le_bytes(*bytes) ^ (0x30 * EACH_BYTE);
    if (digits | digits.wrapping_add(6 * EACH_BYTE)) & (0xf0 * EACH_BYTE) != 0 {
        return None;
    }
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100) + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some(((fours & 0xffff) * 10_000 + (fours >> 32)) as i64)
}

/// A number with a decimal point and nothing around it; also `NaN` and `+Inf`.
#[inline]
pub fn machine_number(bytes: &[u8]) -> Option<f64> {
    match leading_decimal(bytes) {
        Some((number, length)) if length == bytes.len() => Some(number),
        _ => std::str::from_utf8(bytes).ok()?.parse().ok(),
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Point,
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    None,
    Percent,
    Watts,
    Hours,
    /// An ISO code.
    Currency([u8; 3]),
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Written {
    /// The value if the decimal mark is a point, and if it is a comma. They differ only for the likes of `1,234`.
    pub with_point: f64,
    pub with_comma: f64,
    /// The decimal mark that this number proves its table to use.
    pub proves: Option<Mark>,
    pub unit: Unit,
}

/// Whether a cell says that it has no value.
pub fn is_blank(cell: &[u8]) -> bool {
    matches!(cell, [] | b"-" | b"undefined") || cell.eq_ignore_ascii_case(b"null")
}

/// Whether a cell is the dash that an accounting format writes for zero, as in `$ -` or `- €`.
pub fn is_accounting_zero(cell: &[u8]) -> bool {
    let text = String::from_utf8_lossy(cell);
    text.split_once(['-', '–']).is_some_and(|(before, after)| {
        let symbol = [before.trim(), after.trim()].concat();
        symbol.is_empty() || currency(&symbol).is_some()
    })
}

/// The common, unambiguous cell: digits with an optional `%` or `W`.
#[inline(always)]
pub fn plain(cell: &[u8]) -> Option<(f64, Unit)> {
    let (number, length) = leading_decimal(cell)?;
    let maybe_thousands = (5..=7).contains(&length) && cell[length - 4] == b'.' && cell[0] != b'0';
    match &cell[length..] {
        [] if !maybe_thousands => Some((number, Unit::None)),
        b"%" | b" %" => Some((number, Unit::Percent)),
        b" W" if !maybe_thousands => Some((number, Unit::Watts)),
        _ => None,
    }
}

pub fn currency(text: &str) -> Option<[u8; 3]> {
    const SYMBOLS: &[(&str, &[u8; 3])] = &[
        ("$", b"USD"),
        ("US$", b"USD"),
        ("€", b"EUR"),
        ("£", b"GBP"),
        ("¥", b"JPY"),
        ("₹", b"INR"),
        ("₩", b"KRW"),
        ("C$", b"CAD"),
        ("CA$", b"CAD"),
        ("A$", b"AUD"),
        ("R$", b"BRL"),
    ];
    let code = <[u8; 3]>::try_from(text.as_bytes())
        .ok()
        .filter(|code| code.iter().all(u8::is_ascii_uppercase));
    code.or_else(|| {
        SYMBOLS
            .iter()
            .find(|(symbol, _)| *symbol == text)
            .map(|(_, code)| **code)
    })
}

/// A unit and its multiple.
fn unit(text: &str) -> Option<(Unit, f64)> {
    Some(match text.to_ascii_lowercase().as_str() {
        "" => (Unit::None, 1.0),
        "k" => (Unit::None, 1e3),
        "mil" | "mio" | "mio." => (Unit::None, 1e6),
        "bil" | "bn" => (Unit::None, 1e9),
        "tri" => (Unit::None, 1e12),
        "%" => (Unit::Percent, 1.0),
        "w" => (Unit::Watts, 1.0),
        "kw" => (Unit::Watts, 1e3),
        "h" | "hr" | "hrs" | "hour" | "hours" | "gpu-h" | "gpu-hours" | "gpuhours" => {
            (Unit::Hours, 1.0)
        }
        "tokens" | "gpu" | "gpus" | "mib" | "mhz" | "°c" => (Unit::Other, 1.0),
        _ => (Unit::Currency(currency(text)?), 1.0),
    })
}

/// Reads `$1,234.50`, `1.234,50 €`, `(175.20)`, `175.20-`, `1 234,5`, `85.3%`, `1.23 kW` and `1.5e3`.
pub fn written(cell: &[u8]) -> Option<Written> {
    let text = String::from_utf8_lossy(cell).replace(['−', '–'], "-");
    let mut start = text.find(|letter: char| letter.is_ascii_digit())?;
    let end = text.rfind(|letter: char| letter.is_ascii_digit())? + 1;
    start -= usize::from(text[..start].ends_with(['.', ',']));
    let (before, after) = (&text[..start], &text[end..]);
    let negative = before.contains('-') || after.trim_end().ends_with('-') || before.contains('(');
    if before.contains('(') != after.contains(')') {
        return None;
    }
    let around = format!("{before}{after}").replace(|letter: char| letter.is_whitespace(), "");
    let (unit, multiple) = unit(around.trim_matches(['-', '+', '(', ')']))?;
    let factor = if negative { -multiple } else { multiple };

    let digits = &text[start..end];
    let (point, comma) = (with_mark(digits, '.'), with_mark(digits, ','));
    let (with_point, with_comma, proves) = match (point, comma) {
        (Some(point), Some(comma)) if point != comma && before.contains(['$', '£']) => {
            (point, point, None)
        }
        (Some(point), Some(comma)) => (point, comma, None),
        (Some(point), None) => (point, point, Some(Mark::Point)),
        (None, Some(comma)) => (comma, comma, Some(Mark::Comma)),
        (None, None) => return None,
    };
    Some(Written {
        with_point: with_point * factor,
        with_comma: with_comma * factor,
        proves,
        unit,
    })
}

/// The value if `mark` is the decimal mark and anything else between the digits groups thousands.
fn with_mark(digits: &str, mark: char) -> Option<f64> {
    let (digits, exponent) = digits.split_once(['e', 'E']).unwrap_or((digits, "0"));
    let (whole, fraction) = digits.split_once(mark).unwrap_or((digits, ""));
    let groups: Vec<_> = whole
        .split(|letter: char| ".,'’".contains(letter) || letter.is_whitespace())
        .collect();
    if !is_grouping(&groups) || (groups.len() > 1 && exponent != "0") {
        return None;
    }
    format!("0{}.{fraction}0e{exponent}", groups.concat())
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}
