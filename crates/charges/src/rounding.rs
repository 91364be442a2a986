//! Amounts in whole cents, and rounding that keeps their sum.

/// Beyond this, a double no longer holds a share of it to well within a cent.
pub const MOST_MONEY: f64 = 1e11;
/// Remainders are compared in these parts of a cent, so that a spreadsheet's last digit cannot reorder them.
pub const PARTS_OF_A_CENT: f64 = 10_000.0;

pub fn cents(amount: f64) -> i64 {
    let (whole, remainder) = split(amount);
    whole + i64::from(2.0 * remainder as f64 >= PARTS_OF_A_CENT)
}

pub fn money(cents: i64) -> f64 {
    cents as f64 / 100.0
}

/// Whole cents, and the parts of a cent beyond them.
pub fn split(amount: f64) -> (i64, i64) {
    let exact = amount * 100.0;
    let remainder = (exact - exact.floor()) * PARTS_OF_A_CENT;
    (exact.floor() as i64, remainder.round() as i64)
}

/// Rounds each part down, and gives the cents that `total` then lacks to the largest remainders. Of equal ones, the
/// earlier comes first.
pub fn largest_remainder(total: i64, parts: &[f64]) -> Vec<i64> {
    let (mut rounded, remainders): (Vec<_>, Vec<_>) = parts.iter().copied().map(split).unzip();
    let lacking = total - rounded.iter().sum::<i64>();
    let mut order: Vec<_> = (0..parts.len()).collect();
    order.sort_by_key(|&place| -remainders[place]);
    for place in order.into_iter().take(lacking.max(0) as usize) {
        rounded[place] += 1;
    }
    rounded
}
