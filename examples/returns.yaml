# A made-up shop's returns policy. Try: nesy policy test examples/returns.yaml
format_version: 1
language: typed
program: |
  Declarations:
  Membership = standard | plus
  State = unopened | opened | faulty
  bought: Date ::: the day of the purchase
  returned: Date ::: the day of the return
  price: Number ::: the price paid, in euros
  membership: Membership ::: the customer's membership
  state: State ::: the state of the item
  on_sale: Bool ::: whether the item was bought in a sale
  window: Int ::: days in which a return is taken
  accepted: Bool ::: whether the return is taken
  fee: Number ::: the restocking fee, in euros
  refund: Number ::: in euros
  Rules:
  require price > 0 and bought <= returned
  default not on_sale ::: An item counts as full price unless the receipt says otherwise.
  default window = 30 ::: Items may be returned within 30 days.
  window = 60 when membership == plus ::: Plus members have 60 days.
  default not accepted ::: No other return is taken.
  in_time: accepted when days(bought, returned) <= window ::: A return inside the window is taken.
  sale overrides in_time: not accepted when on_sale ::: Sale items cannot be returned.
  overrides sale: accepted when state == faulty and years(bought, returned) < 2 ::: Any faulty item is taken back for two years.
  default fee = 0 ::: There is no other charge.
  fee = min(round(price * 15 / 100, 2), 25) when state == opened ::: An opened item bears a fee of 15%, up to 25 euros.
  refund = price - fee if accepted else 0 ::: We refund the price, less any fee.
cases:
  - id: last-day
    record: {bought: 2026-03-01, returned: 2026-03-31, price: 49.90, membership: standard, state: opened}
    query: find refund
    values: {refund: 42.41}
  - id: a-day-late
    record: {bought: 2026-03-01, returned: 2026-04-01, membership: standard, state: unopened}
    query: accepted
    answer: false
  - id: faulty-sale-item
    record: {bought: 2025-01-10, returned: 2026-04-01, price: 80, state: faulty, on_sale: true}
    query: find refund
    values: {refund: 80}
  - id: membership-not-known
    record: {bought: 2026-03-01, returned: 2026-04-15, state: unopened}
    query: accepted
    depends_on: [membership]
