type use = { through_it : Number.t; otherwise : Number.t; is_written : Number.t }
type promise = { id : int; name : string; uses : (int * int, use) Hashtbl.t }
type t = promise list

let empty = []
let is_empty log = log == []
let marks = ref 0

let add log ~name (pointer : Datum.scalar) =
  incr marks;
  let mark (test, (region : Datum.region)) = (test, { region with based_on = !marks :: region.based_on }) in
  ({ id = !marks; name; uses = Hashtbl.create 16 } :: log, { pointer with targets = List.map mark pointer.targets })

let unknown = 0

let of_unknown_base (pointer : Datum.scalar) =
  {
    pointer with
    targets = List.map (fun (test, region) -> (test, { region with Datum.based_on = [ unknown ] })) pointer.targets;
  }

let unused = { through_it = Number.zero; otherwise = Number.zero; is_written = Number.zero }

let access log (region : Datum.region) ~guard ~offset ~size ~writing =
  let breaks { id; name; uses } =
    let is_through = List.mem id region.based_on
    and also holds was = if holds then Number.either was guard else was in
    let note byte =
      let was = Option.value (Hashtbl.find_opt uses (region.block.id, byte)) ~default:unused in
      let use =
        {
          through_it = also is_through was.through_it;
          otherwise = also (not is_through) was.otherwise;
          is_written = also writing was.is_written;
        }
      in
      Hashtbl.replace uses (region.block.id, byte) use;
      Number.all [ use.through_it; use.otherwise; use.is_written ]
    in
    (name, Number.any (List.init (min size 4096) (fun k -> note (offset + k))))
  in
  if List.mem unknown region.based_on then [] else List.map breaks log
