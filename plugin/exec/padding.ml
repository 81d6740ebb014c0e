open Cil_types

let most_bytes = 4096

(* The offsets of the loose bytes, in a type of at most [most_bytes]. *)
let rec loose ~initial typ =
  match Compat.shape typ with
  | Array (element, _) ->
    let size = max 1 (Object_type.size element) and inner = loose ~initial element in
    let count = if inner = [] then 0 else Option.fold ~none:0 ~some:Z.to_int (Object_type.length typ) in
    List.concat (List.init (min count most_bytes) (fun k -> List.map (( + ) (k * size)) inner))
  | Comp { cstruct; cfields = Some fields; _ } ->
    let holds field =
      match Object_type.member field with
      | at, Some (first, width) -> fun byte -> (not initial) && at <= byte && byte < at + ((first + width + 7) / 8)
      | at, None ->
        let size = try Object_type.size field.ftype with Datum.Unsupported _ -> 0 and inner = Hashtbl.create 8 in
        List.iter (fun byte -> Hashtbl.replace inner (at + byte) ()) (loose ~initial field.ftype);
        fun byte -> at <= byte && byte < at + size && not (Hashtbl.mem inner byte)
    in
    let members = List.map holds fields in
    let is_held byte =
      (if initial && not cstruct then List.for_all else List.exists) (fun holds -> holds byte) members
    in
    List.filter (fun byte -> not (is_held byte)) (List.init (Object_type.size typ) Fun.id)
  | _ -> []

let scramble ~initial typ =
  let bytes = lazy (loose ~initial typ) in
  fun (run : Run_state.t) pointer ->
    let scramble at =
      let byte = Datum.shift pointer (Number.of_int at) in
      let old = (Access.load run (Run_state.store run) byte ~size:1).scalar in
      Access.store run byte { size = 1; scalar = { old with number = Number.input ~low:Z.zero ~high:(Z.of_int 255) } }
    in
    if Lazy.force bytes = [] then ()
    else if Given_inputs.is_symbolic run.inputs && Object_type.size typ <= most_bytes then
      List.iter scramble (Lazy.force bytes)
    else Run_state.note_gap run "the padding of a structure"
