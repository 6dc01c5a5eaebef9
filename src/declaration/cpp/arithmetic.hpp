
// Integers of any size: `small` unless there are `limbs`, which hold the magnitude, lowest first.
struct Num {
    typedef std::vector<unsigned> Limbs;
    Int small;
    Limbs limbs;
    bool negative;

    Num(Int value) : small(value), negative(value < 0) {}
    Num(Limbs digits, bool is_negative) : small(0), limbs(digits), negative(is_negative) {
        while (!limbs.empty() && !limbs.back()) limbs.pop_back();
        if (limbs.size() > 4 || (limbs.size() == 4 && limbs[3] >> 31)) return;
        for (; !limbs.empty(); limbs.pop_back()) small = small << 32 | limbs.back();
        small = negative ? -small : small, negative = small < 0;
    }
    bool is_small() const { return limbs.empty(); }
    Int fit() const { return is_small() ? small : trouble(); }
    Limbs magnitude() const {
        Limbs digits = limbs;
        for (Wide rest = negative ? -Wide(small) : small; rest; rest >>= 32) digits.push_back(unsigned(rest));
        return digits;
    }
    Int bits() const {
        Limbs digits = magnitude();
        return digits.empty() ? 0 : 32 * digits.size() - __builtin_clz(digits.back());
    }
};
const Int MAX_BITS = 1 << 20;

inline Num operator-(const Num &a) {
    return a.is_small() && a.small != LEAST ? Num(-a.small) : Num(a.magnitude(), !a.negative);
}
inline Num operator+(const Num &a, const Num &b) {
    Int sum;
    if (a.is_small() && b.is_small() && !__builtin_add_overflow(a.small, b.small, &sum)) return sum;
    Num::Limbs x = a.magnitude(), y = b.magnitude();
    x.resize(std::max(x.size(), y.size()) + 1), y.resize(x.size());
    bool swapped = std::lexicographical_compare(x.rbegin(), x.rend(), y.rbegin(), y.rend());
    if (swapped) x.swap(y);
    long long carry = 0, sign = a.negative == b.negative ? 1 : -1;
    for (size_t i = 0; i < x.size(); i++, carry >>= 32) x[i] = unsigned(carry += x[i] + sign * y[i]);
    return Num(x, swapped ? b.negative : a.negative);
}
inline Num operator-(const Num &a, const Num &b) { return a + -b; }
inline Num operator*(const Num &a, const Num &b) {
    if (a.is_small() && b.is_small() && a.small == (long long)a.small && b.small == (long long)b.small)
        return a.small * b.small;
    if (a.bits() + b.bits() > MAX_BITS) return trouble();
    Num::Limbs x = a.magnitude(), y = b.magnitude(), product(x.size() + y.size());
    for (size_t i = 0; i < x.size(); i++) {
        unsigned long long carry = 0;
        for (size_t j = 0; j < y.size(); j++, carry >>= 32)
            product[i + j] = unsigned(carry += 1ULL * x[i] * y[j] + product[i + j]);
        product[i + y.size()] = unsigned(carry);
    }
    return Num(product, a.negative != b.negative);
}
inline int sign_of(const Num &a) { return a.negative ? -1 : a.small != 0 || !a.is_small(); }
inline int compare(const Num &a, const Num &b) {
    return a.is_small() && b.is_small() ? (a.small > b.small) - (a.small < b.small) : sign_of(a - b);
}
inline Num absolute(const Num &a) { return a.negative ? -a : a; }
inline Num sign(const Num &a) { return sign_of(a) ? sign_of(a) : trouble(); }
inline Num smaller(const Num &a, const Num &b) { return compare(a, b) < 0 ? a : b; }
inline Num larger(const Num &a, const Num &b) { return compare(a, b) < 0 ? b : a; }

// The quotient rounded down, or else the remainder, which is never negative.
inline Num divide(const Num &a, const Num &signed_divisor, bool wants_quotient) {
    Num b = absolute(signed_divisor), quotient = 0, rest = 0;
    if (!sign_of(b)) return trouble();
    if (a.is_small() && b.is_small()) {
        quotient = a.small / b.small, rest = a.small % b.small;
    } else {
        Num::Limbs digits = a.magnitude(), result(digits.size());
        for (size_t bit = 32 * digits.size(); bit--;) {
            rest = rest + rest + Num(digits[bit / 32] >> bit % 32 & 1);
            if (compare(rest, b) >= 0) rest = rest - b, result[bit / 32] |= 1u << bit % 32;
        }
        quotient = Num(result, a.negative), rest = a.negative ? -rest : rest;
    }
    if (rest.negative) quotient = quotient - Num(1), rest = rest + b;
    return wants_quotient ? quotient : rest;
}
inline Num power(Num base, const Num &exponent) {
    Int left = exponent.fit();
    if (left < 0 || (base.bits() > 1 && left > MAX_BITS / base.bits())) return trouble();
    Num result = 1;
    for (; left; left /= 2) {
        if (left % 2) result = result * base;
        if (left > 1) base = base * base;
    }
    return result;
}
inline Num common_divisor(const Num &first, const Num &second) {
    Int a = absolute(first).fit(), b = absolute(second).fit();
    while (b) std::swap(a %= b, b);
    return a;
}
