open Cil_types

type check = Run_state.t -> Datum.scalar -> unit

type layout =
  | Anything
  | Scalar of { typ : typ; shape : Object_type.t; is_volatile : bool }
  | Elements of int * layout  (** of this size *)
  | Members of (int * int * layout) list  (** with their offsets and sizes *)

module By_identity = Hashtbl.Make (struct
    type t = typ

    let equal = ( == )
    let hash = Hashtbl.hash
  end)

let memoised compute =
  let known = By_identity.create 64 in
  fun typ ->
    if not (By_identity.mem known typ) then By_identity.add known typ (compute typ);
    By_identity.find known typ

let members typ =
  let sized field =
    try Some (fst (Object_type.member field), Object_type.size field.ftype, field.ftype)
    with Datum.Unsupported _ -> None
  in
  match Compat.shape typ with
  | Comp { cstruct = true; cfields = Some fields; _ } ->
    List.filter_map sized (List.filter (fun field -> field.fbitfield = None) fields)
  | _ -> []

let layout =
  let rec of_typ ~is_volatile typ =
    let is_volatile = is_volatile || Object_type.is_volatile typ in
    match Compat.shape typ with
    | Array (element, _) -> Elements (max 1 (Object_type.size element), of_typ ~is_volatile element)
    | Comp _ -> Members (List.map (fun (at, size, typ) -> (at, size, of_typ ~is_volatile typ)) (members typ))
    | _ -> ( try Scalar { typ; shape = Object_type.of_typ typ; is_volatile } with Datum.Unsupported _ -> Anything)
  in
  memoised (of_typ ~is_volatile:false)

let rec scalar_at layout offset =
  match layout with
  | Elements (size, element) -> scalar_at element (offset mod size)
  | Members members -> (
      match List.find_opt (fun (at, size, _) -> at <= offset && offset < at + size) members with
      | Some (at, _, member) -> scalar_at member (offset - at)
      | None -> Anything)
  | _ -> layout

let agree (a : Object_type.t) (b : Object_type.t) =
  match (a, b) with
  | Integer { bits = 8; _ }, _ | _, Integer { bits = 8; _ } | Composite, _ | _, Composite -> true
  | Integer a, Integer b -> a.bits = b.bits
  | _ -> a = b

let in_words : Object_type.t -> string = function
  | Integer { bits; _ } -> Printf.sprintf "a %d-bit integer" bits
  | Floating size -> if size = 4 then "a float" else "a double"
  | Pointer | Composite -> "a pointer"

let each_place (pointer : Datum.scalar) work =
  match pointer.number with
  | Const offset ->
    List.iter (fun (test, (region : Datum.region)) -> work test region.block (Z.to_int offset)) pointer.targets
  | Node _ -> ()

(* The ranges of bytes of the members that are const. *)
let const_members =
  let rec within ~is_member typ =
    match Compat.shape typ with
    | _ when is_member && Compat.is_const typ -> [ (0, Object_type.size typ) ]
    | Array (element, _) ->
      let size = Object_type.size element and inner = within ~is_member element in
      let count = if inner = [] then 0 else Option.fold ~none:0 ~some:Z.to_int (Object_type.length typ) in
      List.concat (List.init (min count 256) (fun k -> List.map (fun (at, bytes) -> ((k * size) + at, bytes)) inner))
    | _ ->
      let of_member (start, _, typ) =
        List.map (fun (at, bytes) -> (start + at, bytes)) (within ~is_member:true typ)
      in
      List.concat_map of_member (members typ)
  in
  memoised (within ~is_member:false)

let check_const run ~text (pointer : Datum.scalar) ~size =
  let of_target (test, ({ block; _ } : Datum.region)) =
    let touches (at, bytes) =
      Number.both
        (Number.less pointer.number (Number.of_int (at + bytes)))
        (Number.less (Number.of_int at) (Number.add pointer.number size))
    in
    if block.origin = Static || block.origin = Automatic then
      Run_state.check run
        (Number.not_ (Number.both test (Number.any (List.map touches (const_members block.element)))))
        ~alarm:Const_write
        (fun () -> Printf.sprintf "%s writes to a member of `%s` that is defined const" (Lazy.force text) block.name)
  in
  List.iter of_target pointer.targets

let rec is_in_union = function
  | NoOffset -> false
  | Field (field, rest) -> (not field.fcomp.cstruct) || is_in_union rest
  | Index (_, rest) -> is_in_union rest

let of_access ~text ~writing ~is_volatile ((host, offset) as lval) : check option =
  match host with
  | Var _ -> None
  | Mem pointer ->
    let typ = Cil.typeOfLval lval and verb = if writing then "writes" else "reads" in
    let may_alias typ =
      Compat.has_attribute "may_alias" (Compat.type_attributes typ)
      || match Compat.shape typ with Comp info -> Compat.has_attribute "may_alias" info.cattr | _ -> false
    in
    let is_exempt =
      is_in_union offset || Cil.isBitfield lval || may_alias typ
      || may_alias (Object_type.target (Cil.typeOf pointer))
    in
    let shape = if is_exempt then Object_type.Composite else Object_type.of_typ typ in
    let size = if Cil.isBitfield lval then 1 else Object_type.size typ in
    let check_type (run : Run_state.t) test own ~what =
      if run.settings.strict_aliasing && not (agree shape own) then
        Run_state.check run (Number.not_ test) ~alarm:Effective_type (fun () ->
            Printf.sprintf "%s %s %s as %s, which the aliasing rules forbid" (Lazy.force text) verb (what ())
              (in_words shape))
    in
    let at_place (run : Run_state.t) test (block : Datum.block) offset =
      match block.origin with
      | Static | Automatic -> (
          match scalar_at (layout block.element) offset with
          | Scalar own ->
            if own.is_volatile && (not is_volatile) && Object_type.of_typ typ <> Composite then
              Run_state.check run (Number.not_ test) ~alarm:Volatile_access (fun () ->
                  Printf.sprintf "%s %s the volatile `%s` through a pointer that is not volatile" (Lazy.force text) verb
                    block.name);
            check_type run test own.shape ~what:(fun () ->
                Printf.sprintf "the %s of `%s`" (Show.typ own.typ) block.name)
          | _ -> ())
      | Allocated _ when shape <> Composite -> (
          (* C11 6.5p6. A store gives the type for as long as its cell is the one in memory. *)
          let cell size = Store.read (Run_state.store run) block offset ~size in
          match Hashtbl.find_opt run.stored_as (block.id, offset) with
          | _ when writing ->
            if Number.is_true test then Hashtbl.replace run.stored_as (block.id, offset) (cell size, shape)
          | Some (stored, own) when (not (agree shape own)) && cell stored.size == stored ->
            check_type run test own ~what:(fun () -> "what was stored as " ^ in_words own)
          | _ -> ())
      | _ -> ()
    in
    Some
      (fun run pointer ->
         if writing then check_const run ~text pointer ~size:(Number.of_int size);
         each_place pointer (at_place run))

let of_read = of_access ~writing:false
let of_write = of_access ~writing:true
