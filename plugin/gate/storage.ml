open Cil_types

(* A structure is one piece of storage, so that a new member changes nothing for the code that hands it on. *)
type leaf = Any | Scalar of { member : (int * string) option; kind : string } | Structure of leaf list

type t =
  | Variable of { vid : int; is_global : bool; is_addressed : bool; leaf : leaf }
  | Pointee of leaf
  | Lifetimes

let lifetimes = Lifetimes
let any_pointee = Pointee Any
let variable = function Variable { vid; _ } -> Some vid | Pointee _ | Lifetimes -> None

let is_user_global v =
  v.vglob && not (Place.in_libc v.vdecl || match Compat.shape v.vtype with Fun _ -> true | _ -> false)

let member field = Some (field.fcomp.ckey, field.fname)

let rec leaves within typ =
  let scalar kind = [ Scalar { member = within; kind } ] in
  match Compat.shape typ with
  | Int kind | Enum { ekind = kind; _ } -> scalar (string_of_int (Cil.bitsSizeOfInt kind))
  | Float _ -> scalar "float"
  | Ptr _ -> scalar "pointer"
  | Array (element, _) -> leaves within element
  (* What one line of output did to a stream does not feed the next. *)
  | Comp { cname = "__fc_FILE"; _ } | Fun _ -> []
  | Comp { cstruct = true; cfields = Some fields; _ } ->
    [ Structure (List.concat_map (fun f -> leaves (member f) f.ftype) fields) ]
  | Comp _ | Void | Opaque -> [ Any ]

let target pointer = match Compat.shape (Cil.typeOf pointer) with Ptr typ -> leaves None typ | _ -> []

let in_variable v leaves =
  let is_aggregate = match Compat.shape v.vtype with Array _ | Comp _ -> true | _ -> false in
  let is_addressed = v.vaddrof || is_aggregate in
  List.map (fun leaf -> Variable { vid = v.vid; is_global = v.vglob; is_addressed; leaf }) leaves

let of_variable v = in_variable v (leaves None v.vtype)

let of_lval ((host, offset) as lval) =
  let rec from within = function
    | NoOffset -> leaves within (Cil.typeOfLval lval)
    | Index (_, rest) -> from within rest
    | Field (field, rest) -> if field.fcomp.cstruct then from (member field) rest else [ Any ]
  in
  match host with
  | Var v -> in_variable v (from None offset)
  | Mem ({ enode = CastE _; _ } as pointer) ->
    List.map (fun leaf -> Pointee leaf) (from None offset @ target (Cil.stripCasts pointer))
  | Mem _ -> List.map (fun leaf -> Pointee leaf) (from None offset)

let behind pointer =
  let pointer = Cil.stripCasts pointer in
  match pointer.enode with
  | AddrOf lval | StartOf lval -> of_lval lval
  | _ when Compat.is_string_literal pointer -> []
  | _ -> List.map (fun leaf -> Pointee leaf) (target pointer)

let rec leaves_overlap a b =
  match (a, b) with
  | Scalar a, Scalar b -> a.kind = b.kind && (a.member = None || b.member = None || a.member = b.member)
  | Any, _ | _, Any -> true
  | Structure parts, other | other, Structure parts -> List.exists (leaves_overlap other) parts

let overlap a b =
  match (a, b) with
  | Variable a, Variable b -> a.vid = b.vid && leaves_overlap a.leaf b.leaf
  | Variable v, Pointee leaf | Pointee leaf, Variable v -> v.is_addressed && leaves_overlap v.leaf leaf
  | Pointee a, Pointee b -> leaves_overlap a b
  | Lifetimes, _ | _, Lifetimes -> a = b

let loaded_by = List.concat_map (fun e -> match e.enode with Lval lval -> of_lval lval | _ -> [])

let assigned stmt =
  match (stmt.skind, Calls.of_stmt stmt) with
  | Instr (Local_init (v, _, _)), _ -> [ Cil.var v ]
  | Instr (Set (lval, _, _)), _ | _, Some { result = Some lval; _ } -> [ lval ]
  | Instr (Asm (_, _, Some { asm_outputs; _ }, _)), _ -> List.map (fun (_, _, lval) -> lval) asm_outputs
  | _ -> []

let pointed_to = lazy (List.filter (fun kf -> (Kernel_function.get_vi kf).vaddrof) (Funcs.user_code ()))

let callees stmt =
  match (Calls.of_stmt stmt, Calls.targets stmt) with
  | Some { callee = Indirect pointer; _ }, [] -> List.filter (Calls.fits pointer) (Lazy.force pointed_to)
  | _, targets -> List.filter Funcs.is_user_code targets

(* The call, unless it is sure to enter a body. *)
let call_outside stmt =
  match Calls.targets stmt with [ kf ] when Funcs.is_user_code kf -> None | _ -> Calls.of_stmt stmt

let reads stmt =
  let given = Option.fold ~none:[] ~some:(fun (call : Compat.call) -> call.args) (call_outside stmt) in
  loaded_by (Stmts.evaluated stmt) @ List.concat_map behind given

(* By the callee's [assigns], or else through each pointer that it is given. *)
let written_outside stmt (call : Compat.call) =
  match Calls.targets stmt with
  | [ kf ] when Funcs.has_assigns kf ->
    let frame b = match b.b_assigns with Writes froms -> List.map fst froms | WritesAny -> [] in
    let targets = List.concat_map frame (Compat.written_spec kf).spec_behavior in
    let named = Walk.logic_variables (Walk.all (List.map (fun t -> Walk.term t.it_content) targets)) in
    let through i formal =
      if List.memq formal named then Option.fold ~none:[] ~some:behind (List.nth_opt call.args i) else []
    in
    let frees = match Allocator.of_function kf with Some (Free | Realloc) -> [ Lifetimes ] | _ -> [] in
    List.concat (List.mapi through (Kernel_function.get_formals kf))
    @ List.concat_map of_variable (List.filter (fun v -> v.vglob) named)
    @ frees
  | _ -> List.concat_map behind call.args

let own_writes stmt =
  List.concat_map of_lval (assigned stmt) @ Option.fold ~none:[] ~some:(written_outside stmt) (call_outside stmt)

(* Each recursive group is summarised once, after all that it calls. *)
let below of_stmt =
  let known = Kernel_function.Hashtbl.create 64 in
  let called kf = if Kernel_function.Hashtbl.mem known kf then [] else List.concat_map callees (Funcs.statements kf) in
  let outlives = function Variable { is_global; _ } -> is_global | Pointee _ | Lifetimes -> true in
  let summarise group =
    let own = List.filter outlives (List.concat_map of_stmt (List.concat_map Funcs.statements group)) in
    let inherited = List.filter_map (Kernel_function.Hashtbl.find_opt known) (List.concat_map called group) in
    let all = List.sort_uniq compare (List.concat (own :: inherited)) in
    List.iter (fun kf -> Kernel_function.Hashtbl.replace known kf all) group
  in
  let is_new group = not (Kernel_function.Hashtbl.mem known (List.hd group)) in
  fun kf ->
    List.iter summarise (List.filter is_new (Basics.components ~key:Kernel_function.get_id ~next:called [ kf ]));
    Kernel_function.Hashtbl.find known kf

let read_below = below reads
let written_below = below own_writes

let writes =
  let known = Cil_datatype.Stmt.Hashtbl.create 256 in
  fun stmt ->
    Cil_datatype.Stmt.Hashtbl.memo known stmt (fun _ -> own_writes stmt @ List.concat_map written_below (callees stmt))
