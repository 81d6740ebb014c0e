open Cil_types

let is_of_family = Basics.contains ~part:"printf"
let line loc = (Compat.file_of_loc loc, Compat.line_of_loc loc)

(* Frama-C casts each argument to the type that the format asks for. Only the untyped syntax tells its casts from the
   user's. For each call of a line, this says which arguments do not start with a cast. *)
let written =
  lazy
    (let calls = Hashtbl.create 16 in
     let rec is_plain (e : Cabs.expression) =
       match e.expr_node with
       | PAREN inner -> is_plain inner
       | VARIABLE _ | CONSTANT _ | MEMBEROF _ | MEMBEROFPTR _ | INDEX _ | CALL _ | BINARY _ | EXPR_SIZEOF _
       | TYPE_SIZEOF _ ->
         true
       | _ -> false
     in
     let visitor =
       object
         inherit Cabsvisit.nopCabsVisitor

         method! vexpr e =
           (match e.expr_node with
            | CALL ({ expr_node = VARIABLE name; _ }, args, _) when is_of_family name ->
              Hashtbl.add calls (line e.expr_loc) (List.map is_plain args)
            | _ -> ());
           Cil.DoChildren
       end
     in
     List.iter (fun file -> ignore (Cabsvisit.visitCabsFile visitor file)) (Ast.UntypedFiles.get ());
     calls)

let promoted e =
  match Object_type.of_typ (Cil.typeOf e) with
  | Integer { bits; _ } -> Printf.sprintf "a %d-bit integer" (max bits (Cil.bitsSizeOfInt IInt))
  | Floating _ -> "a floating-point number"
  | Pointer -> "a pointer"
  | Composite -> "a structure"
  | exception Datum.Unsupported _ -> "a long double"

(* GCC promotes it by its width, and Frama-C by its type. *)
let is_bit_field e = match (Cil.stripCasts e).enode with Lval lval -> Cil.isBitfield lval | _ -> false

let mismatch ~site kf args =
  let differs rank e =
    let is_plain call = List.nth_opt call rank = Some true in
    match (e.enode, lazy (Hashtbl.find_all (Lazy.force written) (line site))) with
    | CastE (_, given), calls
      when promoted given <> promoted e
        && (not (is_bit_field given))
        && Lazy.force calls != []
        && List.for_all is_plain (Lazy.force calls) ->
      Some (Printf.sprintf "`%s` is %s, where the format asks for %s" (Code_text.exp e) (promoted given) (promoted e))
    | _ -> None
  in
  (* The fixed parameters have a prototype, which converts their arguments. *)
  let rec up_to_format = function v :: rest -> if v.vname = "format" then 1 else 1 + up_to_format rest | [] -> 0 in
  let fixed = up_to_format (Kernel_function.get_formals kf) in
  if Funcs.is_libc kf && is_of_family (Kernel_function.get_vi kf).vorig_name then
    List.find_map Fun.id (List.mapi (fun rank e -> if rank < fixed then None else differs rank e) args)
  else None
