//! Tokens give the load. A batch's fill is not its share of throughput, so it serves only without.

use formula::text;
use model::measures::{Measures, ServerLoad, TokenCounts};
use model::pairing::Pairing;
use model::scenario::Source;

use super::Inference;

pub fn pair(server: &Inference, measures: &Measures, pairing: &mut Pairing) {
    if let Some(load) = &measures.serving {
        pairing.set(
            server.duty,
            load.duty,
            "time with a request in flight",
            &load.from,
        );
    }
    if let Some(gpus) = measures
        .gpus
        .as_ref()
        .filter(|_| !pairing.changes(server.duty))
    {
        pairing.set(
            server.duty,
            gpus.duty,
            "time the GPUs are in use",
            &gpus.from,
        );
    }
    if let Some(tokens) = &measures.tokens {
        pair_tokens(server, tokens, pairing);
    }
    pairing.measurable = vec![
        server.duty,
        server.monthly_mtok,
        server.input_ratio,
        server.cached,
    ];
    if !pairing.changes(server.monthly_mtok) {
        pairing.measurable.push(server.saturation);
        if let Some(load) = &measures.serving {
            pair_fill(server, load, measures.largest_batch, pairing);
        }
    }
    ask_for_prices(server, pairing);
}

fn ask_for_prices(server: &Inference, pairing: &mut Pairing) {
    let mut others = vec![server.tokens_per_second, server.api_price];
    if pairing.value(server.input_ratio) > 0.0 {
        others.push(server.input_price);
        others.extend((pairing.value(server.cached) > 0.0).then_some(server.cached_price));
    }
    pairing.rests_on(&server.cost, &others);
    // A GPU's price alone would leave the example's staff, space and power in the cost.
    if pairing.after[server.cost.price_per_gpu].source == Source::Example {
        pairing.prices = [&[server.cost.one_figure], &others[..]].concat();
    }
}

fn pair_tokens(server: &Inference, tokens: &TokenCounts, pairing: &mut Pairing) {
    let from = &tokens.from;
    if !pairing.set(
        server.monthly_mtok,
        tokens.monthly_mtok(),
        "output tokens, scaled to a month",
        from,
    ) {
        return;
    }
    pairing.set(server.by_volume, Some(1.0), "so that tokens count", from);
    let ratio = tokens
        .input
        .zip(tokens.output)
        .map(|(input, output)| input / output);
    pairing.set(server.input_ratio, ratio, "input over output tokens", from);
    pairing.set(
        server.cached,
        tokens.cached_share(),
        "cached over all input",
        from,
    );
}

fn pair_fill(
    server: &Inference,
    load: &ServerLoad,
    largest_batch: Option<f64>,
    pairing: &mut Pairing,
) {
    let fill = load
        .mean_running
        .zip(largest_batch)
        .map(|(running, batch)| 100.0 * running / batch);
    if pairing.set(
        server.saturation,
        fill,
        "requests in flight over the largest batch",
        &load.from,
    ) {
        pairing.set(
            server.by_volume,
            Some(0.0),
            "so that these count",
            &load.from,
        );
        pairing.warn(text!(
            "A batch's fill is not its share of throughput. Export the token counters if you can."
        ));
    } else if fill.is_none() {
        pairing.warn(text!("Without tokens, the load needs your server's batch size: type it under “Largest batch”."));
    }
}
