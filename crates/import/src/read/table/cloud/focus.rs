//! The FinOps Foundation's FOCUS format, which the large clouds share.

use super::Provider;

pub const FOCUS: Provider = Provider {
    format: "FOCUS cloud bill",
    essentials: ["ChargeDescription", "BilledCost", "ConsumedQuantity"],
    description: &["chargedescription", "skuid", "resourcetype", "servicename"],
    billed: &["billedcost"],
    effective: &["effectivecost"],
    quantities: &[
        ("consumedquantity", "consumedunit"),
        ("usagequantity", "usageunit"),
        ("pricingquantity", "pricingunit"),
    ],
    category: &["chargecategory"],
    taxes: &["tax"],
    purchases: &["purchase"],
    pricing: &["pricingcategory"],
    committed: &["commit"],
    spot: &["dynamic"],
    commitment: &["commitmentdiscountid"],
    currency: &["billingcurrency"],
    start: &["chargeperiodstart", "billingperiodstart"],
    end: &["chargeperiodend"],
    resource: &["resourceid", "subaccountid", "billingaccountid"],
    invoice: &["invoiceid"],
    ..Provider::NONE
};
