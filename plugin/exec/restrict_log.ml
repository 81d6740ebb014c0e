type use = { through_it : bool; otherwise : bool; is_written : bool }
type parameter = { id : int; name : string; uses : (int * int, use) Hashtbl.t }
type t = parameter list

let empty = []

(* For each parameter, the one that its argument was based on. *)
let bases : (int, int) Hashtbl.t = Hashtbl.create 16
let rec is_based_on id other = other <> 0 && (other = id || is_based_on id (Hashtbl.find bases other))

let add log ~name (pointer : Datum.scalar) =
  match pointer.targets with
  | [ (test, region) ] ->
    let id = Hashtbl.length bases + 1 in
    Hashtbl.add bases id region.restricted;
    ( { id; name; uses = Hashtbl.create 16 } :: log,
      { pointer with targets = [ (test, { region with restricted = id }) ] } )
  | _ -> (log, pointer)

let access log (region : Datum.region) ~offset ~size ~writing =
  let breaks { id; uses; _ } =
    let is_through = is_based_on id region.restricted in
    let note byte =
      let none = { through_it = false; otherwise = false; is_written = false } in
      let was = Option.value (Hashtbl.find_opt uses (region.block.id, byte)) ~default:none in
      let use =
        {
          through_it = was.through_it || is_through;
          otherwise = was.otherwise || not is_through;
          is_written = was.is_written || writing;
        }
      in
      Hashtbl.replace uses (region.block.id, byte) use;
      use.through_it && use.otherwise && use.is_written
    in
    List.exists note (List.init (min size 4096) (( + ) offset))
  in
  Option.map (fun { name; _ } -> name) (List.find_opt breaks log)
