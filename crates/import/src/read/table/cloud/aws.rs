//! AWS Cost and Usage Reports. Without its punctuation, `lineItem/UsageType` is also version 2.0's
//! `line_item_usage_type`.

use super::Provider;

pub const COST_AND_USAGE_REPORT: Provider = Provider {
    format: "AWS Cost and Usage Report",
    essentials: [
        "lineItem/UsageType",
        "lineItem/UnblendedCost",
        "lineItem/UsageAmount",
    ],
    description: &["lineitemusagetype", "lineitemlineitemdescription"],
    service: &["lineitemproductcode"],
    billed: &["lineitemnetunblendedcost", "lineitemunblendedcost"],
    effective: &[
        "savingsplannetsavingsplaneffectivecost",
        "savingsplansavingsplaneffectivecost",
        "reservationneteffectivecost",
        "reservationeffectivecost",
    ],
    quantities: &[("lineitemusageamount", "pricingunit")],
    gpus: &["productgpu"],
    category: &["lineitemlineitemtype"],
    taxes: &["tax"],
    purchases: &[
        "rifee",
        "savingsplanupfrontfee",
        "savingsplanrecurringfee",
        "savingsplannegation",
    ],
    pricing: &["lineitemlineitemtype", "lineitemusagetype"],
    committed: &["discountedusage", "savingsplancoveredusage"],
    spot: &["spotusage"],
    currency: &["lineitemcurrencycode"],
    start: &["lineitemusagestartdate", "billbillingperiodstartdate"],
    end: &["lineitemusageenddate"],
    resource: &["lineitemresourceid", "lineitemusageaccountid"],
    invoice: &["billinvoiceid"],
    ..Provider::NONE
};
