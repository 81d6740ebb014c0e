open Cil_types

let wanted pointer = Option.value (Layout.target (Cil.typeOf pointer)) ~default:Compat.void_type
let targets (context : Obligation.context) = Points_to.of_exp (Obligation.whole context) context.kf
let is_byte typ = Scalars.is_byte (Layout.element typ)

let is_volatile typ = Layout.is_volatile typ || Layout.is_volatile (Layout.element typ)

(* Memory with no declared type has the one at which [Void_flow] and [Registers] find it used. *)
let fits typ (target : Points_to.target) =
  Layout.is_void target.cell || Layout.starts_with target.cell typ || (Points_to.is_literal target.root && is_byte typ)

let is_aligned context stmt pointer typ =
  let needed = if Option.is_some (Layout.size typ) then Compat.alignment typ else 1 in
  (* Under WP, a cast is a finding of its own, and an address is valid only if it is aligned. *)
  let is_doubtful (target : Points_to.target) =
    target.alignment mod needed <> 0
    && (context.Obligation.is_bytewise || (fits typ target && match target.root with Address -> false | _ -> true))
  in
  let evidence : Obligation.evidence =
    if needed = 1 then Rule Types
    else if not (List.exists is_doubtful (targets context pointer)) then Rule Points_to
    else if context.is_bytewise then Unstated
    else
      Obligation.refused context stmt
        ~why:
          (Printf.sprintf "%s may be misaligned for %s, as it leads into a packed structure or a block from malloc"
             (Show.exp pointer) (Show.typ typ))
        ~instead:"Copy the member to a variable, or pass the address of the whole structure."
  in
  Obligation.make ~subject:(Pointer pointer) Alignment stmt
    (Printf.sprintf "%s is aligned for %s" (Show.exp pointer) (Show.typ typ))
    evidence

let has_its_type (context : Obligation.context) stmt pointer =
  let typ = wanted pointer in
  let is_sure (target : Points_to.target) =
    let is_declared = match target.root with Allocated _ -> false | _ -> target.unions == [] in
    is_declared && Layout.starts_with target.cell typ && not (target.is_moved && Option.is_some target.cast_by)
  in
  let may_alias =
    Compat.has_attribute "may_alias"
      (Compat.type_attributes typ @ match Compat.shape typ with Comp comp -> comp.cattr | _ -> [])
  in
  let make =
    Obligation.make ~subject:(Pointer pointer) Effective_type stmt
      (Printf.sprintf "%s points to %s" (Show.exp pointer) (Show.typ typ))
  in
  if not context.is_bytewise then
    if List.for_all (fits typ) (targets context pointer) then [ make (Rule Points_to) ] else []
  else if is_byte typ || may_alias || not (Target_machine.has_strict_aliasing ()) then [ make (Rule Types) ]
  else [ make (if List.for_all is_sure (targets context pointer) then Rule Points_to else Unstated) ]

let keeps_volatile context stmt pointer =
  let is_lost (target : Points_to.target) =
    match target.root with
    | Variable _ when Layout.same (Layout.element target.cell) (wanted pointer) -> is_volatile target.cell
    | Variable v -> Scalars.has_volatile target.cell && not (Place.in_libc v.vdecl)
    | Outside _ -> is_volatile target.cell
    | _ -> false
  in
  let why = Show.exp pointer ^ " may point to a volatile object, and its type is not volatile" in
  let evidence : Obligation.evidence =
    if is_volatile (wanted pointer) then Rule Types
    else if List.exists is_lost (targets context pointer) then
      Obligation.refused context stmt ~why ~instead:"Keep the qualifier on the pointer, or copy the object first."
    else Rule Points_to
  in
  Obligation.make Volatile_access stmt (Show.exp pointer ^ " is volatile if its object is") evidence

let of_access context stmt pointer =
  is_aligned context stmt pointer (wanted pointer)
  :: keeps_volatile context stmt pointer :: has_its_type context stmt pointer

let of_call context stmt (call : Compat.call) =
  let of_argument callee (formal, e) =
    let of_type typ =
      (* The library copies the bytes of any object, whichever type it is described at. *)
      let reads_bytes = Funcs.is_libc callee && Funcs.untyped_formals (Funcs.name callee) != [] in
      let is_typed = Option.is_some (Layout.size typ) && not (is_byte typ || reads_bytes) in
      (if is_typed then [ is_aligned context stmt e typ ] else [])
      @ (if is_typed && not (Layout.is_aggregate typ) then has_its_type context stmt e else [])
      @ if Funcs.is_libc callee && not (Allocator.is_one callee) then [ keeps_volatile context stmt e ] else []
    in
    if Layout.is_null e then [] else Option.fold ~none:[] ~some:of_type (Layout.target formal.vtype)
  in
  let of_callee callee = List.concat_map (of_argument callee) (Calls.arguments callee call.args) in
  match call.callee with
  (* Eva's own test lets the result and the qualifiers differ. *)
  | Indirect e when context.is_bytewise ->
    [ Obligation.make ~subject:(Pointer e) Function_pointer stmt (Show.exp e ^ " has its function's type") Unstated ]
  | _ -> List.concat_map of_callee (List.filter (Fun.negate Funcs.is_user_code) (Calls.targets stmt))

let misfits (context : Obligation.context) ~fault_of =
  let kf = context.kf in
  let of_target pointer (target : Points_to.target) =
    let typ = wanted pointer and detail = Printf.sprintf "an object of type %s may be accessed as %s" in
    let misfit () = (Finding.Pointer_cast, detail (Show.typ (Layout.element target.cell)) (Show.typ typ)) in
    fault_of target (if fits typ target then None else Some (misfit ()))
  in
  let of_pointer stmt pointer =
    let finding (kind, detail) = Finding.at kf stmt ~detail kind in
    Option.map finding
      (List.find_map (of_target pointer) (targets context pointer @ Points_to.of_exp (Within kf) kf pointer))
  in
  (* A callee is known by its contract, which speaks of the type that it is given. *)
  let of_operation stmt : Operation.t -> _ = function
    | Dereference pointer -> Option.to_list (of_pointer stmt pointer)
    | Call { args; _ } ->
      let is_typed e = Option.is_some (Option.bind (Layout.target (Cil.typeOf e)) Layout.size) in
      let as_given e = if Layout.is_void (wanted e) then Init_flow.uncast e else e in
      List.filter_map (of_pointer stmt) (List.filter is_typed (List.map as_given args))
    | Load_pointer _ | Store _ | Difference _ | Ordering _ | Equality _ | Return _ -> []
  in
  let of_stmt stmt = List.concat_map (of_operation stmt) (Operation.of_stmt stmt) in
  Basics.unique_by (fun (finding : Finding.t) -> finding.detail) (List.concat_map of_stmt (Funcs.statements kf))
