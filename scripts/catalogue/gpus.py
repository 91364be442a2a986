"""GPUs: data sheets, rents and purchase prices."""

import yaml

from figures import Entry, Package, listed, rounded

FIRM_OFFERS = {"on-demand", "secure"}
GB_PER_GIB = 2**30 / 1e9


def list_gpus(table: Entry, rentals: Entry, configurator: Package) -> list[Entry]:
    entries = []
    for gpu_id, gpu in table["gpu"].items():
        sheet = system_sheet(gpu["system"], configurator) if "system" in gpu else own_sheet(gpu["sheet"], table)
        share = table["server_share"][gpu["form"]]
        watts = sheet.pop("watts")
        entries.append(
            {
                "id": gpu_id,
                "name": gpu["name"],
                "reported_as": gpu["reported_as"],
                "price": price(gpu["quotes"], share["dollars"], table["source"]),
                "rent": rent(gpu_id, rentals),
                "kw": power(gpu, watts, share["watts"], table["sheets_entered"]),
                "mig_parts": gpu.get("mig_parts", 0),
                **sheet,
            }
        )
    return entries


def system_sheet(system: str, configurator: Package) -> Entry:
    description = yaml.safe_load((configurator.folder / "systems" / f"{system}.yaml").read_text(encoding="utf-8"))
    chip = description["gpu"]

    def tflops(key: str) -> float | None:
        return rounded(chip[key] / 1e12, 4) if key in chip else None

    return {
        "memory_gb": round(chip["mem_capacity"] / 1e9, 1),
        "bandwidth_gbs": rounded(chip["mem_bw"] / 1e9, 4),
        "bf16_tflops": tflops("bfloat16_tc_flops"),
        "fp8_tflops": tflops("fp8_tc_flops"),
        "fp4_tflops": tflops("fp4_tc_flops"),
        "link_gbs": rounded(description["node"]["intra_node_bw"] / 1e9, 4),
        "watts": chip["power"],
        "source": f"NVIDIA's {configurator.credit}",
        "date": configurator.date,
    }


def own_sheet(sheet: Entry, table: Entry) -> Entry:
    figures = {key: value for key, value in sheet.items() if key != "memory_gib"}
    return {"memory_gb": round(sheet["memory_gib"] * GB_PER_GIB, 1), **figures, "date": table["sheets_entered"]}


def rent(gpu_id: str, rentals: Entry) -> Entry:
    """A provider counts once, by its cheapest firm offer."""
    cheapest: dict[str, float] = {}
    for offer in rentals["offers"]:
        if offer["gpu"] == gpu_id and offer["kind"] in FIRM_OFFERS:
            cheapest[offer["provider"]] = min(offer["usd_hr"], cheapest.get(offer["provider"], offer["usd_hr"]))
    if not cheapest:
        raise SystemExit(
            f"No provider rents {gpu_id} on demand. Take it out of gpus.toml, or use another day's prices."
        )
    basis = f"median of {len(cheapest)} providers" if len(cheapest) > 1 else "one provider"
    return listed(list(cheapest.values()), f"gpurentalprices.com (CC BY 4.0), {basis}", rentals["date"], digits=4)


def price(quotes: list[Entry], server_share: float, sources: Entry) -> Entry:
    """For one GPU in a server. Both ends of a published range count, and the oldest quote dates the result."""
    prices = [
        dollars / quote["server_of"] if "server_of" in quote else dollars + server_share
        for quote in quotes
        for dollars in quote["dollars"]
    ]
    publishers = [sources[quote["source"]] for quote in quotes]
    dates = [quote.get("date", publisher.get("date", "")) for quote, publisher in zip(quotes, publishers, strict=True)]
    names = ", ".join(dict.fromkeys(publisher["name"] for publisher in publishers))
    is_estimate = any("server_of" not in quote for quote in quotes)
    basis = (
        f"with ${server_share:,} for a bare GPU's share of a server"
        if is_estimate
        else "a server's price over its GPUs"
    )
    return listed(prices, f"{names}; {basis}", min(filter(None, dates), default=""), is_estimate=is_estimate)


def power(gpu: Entry, watts: float, server_share: float, date: str) -> Entry:
    if server := gpu.get("server"):
        source = f"The rating of a {server['name']} over its GPUs"
        return listed([server["kw"] / server["gpus"]], source, date, digits=4)
    source = f"its rated {watts:,} W and {server_share} W for its share of a server"
    return listed([(watts + server_share) / 1000], source, date, digits=4, is_estimate=True)
