open Cil_types

type t = {
  owner : kernel_function option;
  loc : location;
  about : string;
  claim : string;
  condition : string;
  folded : bool;
  is_doubtful : bool;
}

let sprintf = Printf.sprintf
let size_of typ = try Some (Cil.bytesSizeOf typ) with Cil.SizeOfError _ -> None
let tagged keyword tag = if tag = "" then None else Some (keyword ^ " " ^ tag)

(* As the source can spell the type, or its cells. *)
let rec named typ =
  let with_type = Option.map (fun name -> (name, typ)) in
  match (Compat.typedef_of typ, Compat.shape typ) with
  | Some info, _ -> Some (info.torig_name, typ)
  | None, Comp comp -> with_type (tagged (if comp.cstruct then "struct" else "union") comp.corig_name)
  | None, Enum enum -> with_type (tagged "enum" enum.eorig_name)
  | None, Array (cell, _) -> named cell
  | None, (Void | Int _ | Float _ | Ptr _ | Fun _ | Opaque) -> None

(* Each of these gives what it is about, the claim and the condition. *)
let size typ =
  match named typ with
  | None -> None
  | Some (name, typ) ->
    Option.map (fun n -> (name, sprintf "has %d bytes" n, sprintf "sizeof(%s) == %d" name n)) (size_of typ)

let is_of_libc comp = List.exists (fun f -> Place.in_libc f.floc) (Layout.members comp)

let integer name kind =
  let bytes = Cil.bytesSizeOfInt kind and signed = Cil.isSigned kind in
  ( name,
    sprintf "is %s and has %d bits" (if signed then "signed" else "unsigned") (8 * bytes),
    sprintf "sizeof(%s) == %d && ((%s)-1 < 0) == %d" name bytes name (Bool.to_int signed) )

(* The real library may not declare the name of the member's type. *)
let member field =
  match (named (Machine_compat.of_composite field.fcomp), Compat.shape field.ftype) with
  | Some (whole, _), Int kind when is_of_libc field.fcomp && field.fbitfield = None ->
    let _, claim, condition = integer (sprintf "__typeof__(((%s *)0)->%s)" whole field.forig_name) kind in
    Some (sprintf "%s of %s" field.forig_name whole, claim, condition)
  | _ -> None

let enumerator item =
  let name = item.eiorig_name in
  let fact n =
    let negative = Z.sign n < 0 and bits = Z.to_string (Z.extract n 0 64) in
    (name, "is " ^ Z.to_string n, sprintf "%s + 0ULL == %sULL && (%s < 0) == %d" name bits name (Bool.to_int negative))
  in
  Option.map fact (Cil.constFoldToInt item.eival)

let layout name typ comp =
  let offset field =
    if field.fbitfield <> None || field.forig_name = "" || field.forig_name <> field.fname then None
    else
      let bytes = fst (Cil.fieldBitsOffset field) / 8 in
      Some (sprintf "__builtin_offsetof(%s, %s) == %d" name field.fname bytes)
  in
  let alignment = Cil.bytesAlignOf typ in
  let offsets = List.filter_map offset (Layout.members comp) in
  ( name,
    sprintf "is aligned at %d and has the usual offsets" alignment,
    String.concat " && " (sprintf "_Alignof(%s) == %d" name alignment :: offsets) )

(* A typedef of the user's that only renames a type needs no check. *)
let reader ~is_libcs ~is_local note =
  let rec in_type visitor typ =
    match (Compat.typedef_of typ, Compat.shape typ) with
    | Some info, shape ->
      (match shape with
       | Int kind when is_libcs info || Compat.type_attributes info.ttype <> [] -> note (integer info.torig_name kind)
       | Enum enum -> note (integer info.torig_name enum.ekind)
       | _ -> ());
      in_type visitor info.ttype
    | None, Enum enum -> Option.iter (fun name -> note (integer name enum.ekind)) (tagged "enum" enum.eorig_name)
    | None, Array (cell, length) ->
      Option.iter (fun e -> ignore (Visitor.visitFramacExpr visitor e)) length;
      in_type visitor cell
    | None, Ptr target -> in_type visitor target
    | None, Fun (result, parameters) -> List.iter (in_type visitor) (result :: parameters)
    | None, (Void | Int _ | Float _ | Comp _ | Opaque) -> ()
  in
  object (self)
    inherit Visitor.frama_c_inplace
    method private typ = in_type (self :> Visitor.frama_c_visitor)
    method private enumerator item =
      let visit e = ignore (Visitor.visitFramacExpr (self :> Visitor.frama_c_visitor) e) in
      if is_local item.eiloc then Option.iter visit (C_enumerators.written item) else Option.iter note (enumerator item)

    method private member field = match member field with Some fact -> note fact | None -> self#typ field.ftype

    (* The compiler cannot be asked about a type that is local or has no name, so it is asked about the parts. *)
    method private measure typ =
      Option.iter note (size typ);
      let of_member f =
        if Layout.is_aggregate (Layout.element f.ftype) then self#measure f.ftype else self#typ f.ftype
      in
      match Compat.shape (Layout.element typ) with
      | Comp comp when not (is_of_libc comp) -> List.iter of_member (Layout.members comp)
      | _ -> ()

    method! vtype typ =
      self#typ typ;
      Cil.SkipChildren

    method! vvrbl v =
      if v.vglob then self#typ v.vtype;
      Cil.SkipChildren

    method! voffs offset =
      (match offset with Field (field, _) -> self#member field | Index _ | NoOffset -> ());
      Cil.DoChildren

    method! vexpr e =
      (match e.enode with
       | SizeOf typ -> self#measure typ
       | SizeOfE operand -> self#measure (Cil.typeOf operand)
       | CastE (typ, pointer) when Option.fold ~none:false ~some:Scalars.is_byte (Layout.target typ) ->
         Option.iter self#measure (Layout.target (Cil.typeOf (Cil.stripCasts pointer)))
       | Const (CEnum item) -> self#enumerator item
       | _ -> ());
      Cil.DoChildren

    method! vterm t =
      (match t.term_node with
       | TSizeOf typ | TSizeOfE { term_type = Ctype typ; _ } -> self#measure typ
       | Tblock_length (_, pointer) -> self#measure Pointer_terms.(pointee (uncast pointer))
       | TConst (LEnum item) -> self#enumerator item
       | _ -> ());
      Cil.DoChildren
  end

let all () =
  let globals = (Ast.get ()).globals and libc_types = Hashtbl.create 64 in
  List.iter
    (function GType (info, loc) when Place.in_libc loc -> Hashtbl.replace libc_types info.tname () | _ -> ())
    globals;
  let of_global global =
    let loc = Cil_datatype.Global.loc global and found = ref [] in
    let add ?(is_doubtful = false) ~folded owner (about, claim, condition) =
      if not (List.exists (fun fact -> fact.condition = condition) !found) then
        found := { owner; loc; about; claim; condition; folded; is_doubtful } :: !found
    in
    let read owner =
      let is_libcs info = Hashtbl.mem libc_types info.tname in
      (* At the end of the file, its name may be that of another. *)
      let is_local at =
        Option.is_some owner
        && Compat.file_of_loc at = Compat.file_of_loc loc
        && Compat.offset_of_loc at > Compat.offset_of_loc loc
      in
      ignore (Visitor.visitFramacGlobal (reader ~is_libcs ~is_local (add ~folded:false owner)) global)
    in
    let describe typ =
      match (named typ, Compat.shape typ, size typ) with
      | Some (name, _), Comp comp, Some whole ->
        let is_doubtful = Doubtful_layouts.holds_one typ in
        List.iter (add ~is_doubtful ~folded:(not is_doubtful) None) [ whole; layout name typ comp ]
      | _ -> ()
    in
    (if Place.is_known loc && not (Place.in_libc loc) then
       match global with
       | GFun ({ svar; _ }, _) -> read (Some (Globals.Functions.get svar))
       | GVar _ | GAnnot _ -> read None
       | GCompTag (comp, _) -> describe (Machine_compat.of_composite comp)
       | GType (info, _) -> describe (Machine_compat.of_typedef info)
       | _ -> ());
    List.rev !found
  in
  let facts = List.concat_map of_global globals and known = Hashtbl.create 64 in
  List.iter (fun fact -> if not fact.folded then Hashtbl.replace known fact.condition ()) facts;
  let of_measured (loc, typ, by_layout) =
    let fact (about, claim, condition) =
      if Hashtbl.mem known condition then None
      else Some { owner = None; loc; about; claim; condition; folded = false; is_doubtful = false }
    in
    match (named typ, Compat.shape typ) with
    | Some (name, _), Comp comp when is_of_libc comp ->
      Option.bind (if by_layout then Some (layout name typ comp) else size typ) fact
    | Some (name, cell), Int _ when Hashtbl.mem libc_types name -> Option.bind (size cell) fact
    | _ -> None
  in
  let with_parts ((loc, typ, by_layout) as whole) =
    let part comp = (loc, Machine_compat.of_composite comp, by_layout) in
    whole :: (if by_layout then List.map part (Doubtful_layouts.held typ) else [])
  in
  facts @ List.filter_map of_measured (List.concat_map with_parts (Measured_types.all ()))
