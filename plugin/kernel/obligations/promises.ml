open Cil_types
module Terms = Pointer_terms

let attributes kf =
  let is_no_qualifier attribute = not (Compat.has_attribute "const" [ attribute ]) and v = Kernel_function.get_vi kf in
  v.vattr @ List.filter is_no_qualifier (Layout.attributes v.vtype)

let has kf name = Compat.has_attribute name (attributes kf)
let is_const kf = has kf "const" || has kf "aconst"
let is_declared_pure kf = is_const kf || has kf "pure"

type length = Constant of int | Parameter of varinfo | Other
type parameter = { formal : varinfo; is_nonnull : bool; lengths : length list }

let parameters kf =
  let lists rank attribute =
    let ranks = List.map Cil.intOfAttrparam (Compat.attribute_parameters "nonnull" [ attribute ]) in
    Compat.has_attribute "nonnull" [ attribute ] && (ranks = [] || List.mem None ranks || List.mem (Some rank) ranks)
  in
  let formals = Kernel_function.get_formals kf in
  let length rank written =
    let is_named v = match written with ACons (name, []) -> v.vorig_name = name | _ -> false in
    match (Compat.integer_parameter written, List.find_opt is_named (Basics.take rank formals)) with
    | Some n, _ -> Constant n
    | None, Some v -> Parameter v
    | None, None -> Other
  in
  let of_formal rank formal =
    let own = Compat.type_attributes formal.vtype in
    let lengths =
      match Compat.attribute_parameters "arraylen" own with
      | _ when not (Compat.has_attribute "static" own) -> []
      | [] -> [ Other ]
      | written -> List.map (length rank) written
    and is_listed = Compat.has_attribute "nonnull" own || List.exists (lists (rank + 1)) (attributes kf) in
    { formal; lengths; is_nonnull = is_listed && Layout.is_pointer formal.vtype }
  in
  List.mapi of_formal formals

let not_null stmt e what =
  let p = Logic_const.pnot (Terms.null (Terms.uncast (Terms.of_exp e))) in
  Obligation.make Attribute stmt (Printf.sprintf "%s is not null, as %s" (Show.exp e) what) (Formula p)

(* The compiler drops a call of either kind whose result is unused, and merges two calls of a [const] function. *)
let is_pure context stmt kf =
  let is_variable : Effects.region -> bool = function
    | Cells { root = Variable v; _ } -> not (Layout.is_constant v.vtype)
    | Cells { root = Literal _; _ } -> false
    | Cells _ | Anything -> true
  in
  let name = if is_const kf then "const" else "pure" in
  let broken () =
    let { Effects.reads; writes } = Effects.of_function (Within kf) kf in
    let is_volatile lval = Scalars.has_volatile (Cil.typeOfLval lval) in
    let reads_volatile f = List.exists is_volatile (List.concat_map Stmts.loaded (Funcs.statements f)) in
    let frame f = Walk.all (List.map Walk.term (Option.value (Frame.written f) ~default:[])) in
    (* Files and the clock are no memory. [sprintf] and its kin touch neither. *)
    let meets_the_system f =
      let header = Filename.basename (Compat.file_of_loc (Kernel_function.get_vi f).vdecl) in
      List.mem header [ "stdio.h"; "time.h" ] && (Funcs.name f).[0] <> 's'
    in
    if writes != [] then Some "write memory"
    else if Heap_effects.changes_heap (Heap_effects.of_function kf) then Some "allocate or free"
    else if List.exists Effects.is_hidden (Walk.logic_variables (Walk.all (List.map frame (Calls.closure [ kf ])))) then
      Some "change the state of the library"
    else if List.exists meets_the_system (Calls.closure [ kf ]) then Some "use a file or the clock"
    else if List.exists reads_volatile (Calls.closure [ kf ]) then Some "read a volatile object"
    else if is_const kf && List.exists is_variable reads then Some "read memory that can change"
    else if List.exists Effects.may_exit (Funcs.statements kf) then Some "not return"
    else None
  in
  let refuse what =
    let why = Printf.sprintf "%s is declared %s, and may %s" (Funcs.name kf) name what in
    Obligation.refused context stmt ~why
      ~instead:"Remove the attribute, or use `pure` for a function that only reads."
  in
  if is_declared_pure kf then
    [
      Obligation.make Attribute stmt
        (Printf.sprintf "%s is %s" (Funcs.name kf) name)
        (Option.fold ~none:(Obligation.Rule Effects) ~some:refuse (broken ()));
    ]
  else []

let of_call context ~inside stmt (call : Compat.call) =
  let of_callee callee =
    let of_parameter { formal; is_nonnull; lengths } =
      let arguments = Calls.arguments callee call.args and loc = Stmts.loc stmt in
      let has_room e length =
        let text = Printf.sprintf "%s has the elements that %s declares" (Show.exp e) (Funcs.name callee) in
        let why =
          Printf.sprintf "the static length of %s's parameter %s is not followed" (Funcs.name callee)
            formal.vorig_name
        and moved op pointer by = Cil.new_exp ~loc (BinOp (op, pointer, by, Cil.typeOf e)) in
        let make = Obligation.make Static_bound stmt text in
        match
          match length with
          | Constant n -> Some (Cil.integer ~loc n)
          | Parameter v -> List.assq_opt v arguments
          | Other -> None
        with
        | Some count ->
          let cells = Init_claim.first (Terms.of_exp e) (Init_claim.integer count) in
          make (Formula Logic_const.(pand (pnot (Terms.null (Terms.of_exp e)), Terms.readable cells)))
          :: List.map inside [ e; moved MinusPI (moved PlusPI e count) (Cil.one ~loc) ]
        | None -> [ make (Obligation.refused context stmt ~why ~instead:"Make it a constant or a parameter.") ]
      in
      match List.assq_opt formal arguments with
      | Some e ->
        (if is_nonnull then [ not_null stmt e (Funcs.name callee ^ " declares") ] else [])
        @ List.concat_map (has_room e) lengths
      | None -> []
    in
    let is_assumed = (not (Funcs.is_user_code callee)) && Funcs.has_assigns callee in
    List.concat_map of_parameter (parameters callee) @ if is_assumed then is_pure context stmt callee else []
  in
  List.concat_map of_callee (List.filter (Fun.negate Funcs.is_libc) (Pointer_graph.callees stmt))

let of_return (context : Obligation.context) stmt value =
  let results = if has context.kf "returns_nonnull" then Option.to_list value else [] in
  List.map (fun e -> not_null stmt e "the function declares") results @ is_pure context stmt context.kf
