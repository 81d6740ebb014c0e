module F = Wp.Lang.F

let builtin name =
  match Wp.LogicBuiltins.lookup name [ R ] with
  | LFUN symbol -> symbol
  | ACSLDEF | HACK _ -> failwith ("WP has no symbol for " ^ name)

let replace symbol rule = F.QED.set_builtin ~force:true symbol (function [ x ] -> rule x | _ -> raise Not_found)

let to_integer divide x =
  match F.repr x with
  | Kint _ -> x
  | Kreal q when Q.is_real q -> F.e_zint (divide (Q.num q) (Q.den q))
  | Fun (symbol, [ n ]) when Wp.Lang.Fun.debug symbol = "real_of_int" -> n
  | _ -> raise Not_found

let to_float width format literal x =
  let rec rounded x =
    let of_rational q =
      match Float_rounding.nearest format q with
      | Some near -> F.e_fun ~result:(Wp.Cfloat.ftau width) literal [ F.e_float near ]
      | None -> raise Not_found
    in
    match F.repr x with
    | Kreal q -> of_rational q
    | Kint n -> of_rational (Q.of_bigint n)
    | Fun (symbol, [ inner ]) when symbol == Wp.Cfloat.fq32 || symbol == Wp.Cfloat.fq64 -> rounded inner
    | _ -> raise Not_found
  in
  match F.repr x with Fun (symbol, [ inner ]) when symbol == Wp.Cfloat.real_of_flt width -> inner | _ -> rounded x

let install () =
  replace (builtin "\\truncate") (to_integer Z.div);
  replace (builtin "\\floor") (to_integer Z.fdiv);
  replace (builtin "\\ceil") (to_integer Z.cdiv);
  replace (Wp.Cfloat.flt_of_real Float32) (to_float Float32 Single Wp.Cfloat.fq32);
  replace (Wp.Cfloat.flt_of_real Float64) (to_float Float64 Double Wp.Cfloat.fq64)

let () = Wp.Context.register install
