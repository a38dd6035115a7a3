package surprise

import (
	"math/rand/v2"
	"testing"
)

func TestNamesAndSentencesCostLessThanAnyRandomText(t *testing.T) {
	dearest := 0.0
	for _, text := range []string{
		"getElementById", "postgres-credentials-v2", "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256", "XMLHttpRequest",
		"the quick reply is not always the right one", "/usr/share/doc/readme.txt",
	} {
		dearest = max(dearest, Bits([]byte(text)))
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, alphabet := range []string{"0123456789abcdef", "abcdefghijklmnopqrstuvwxyz", "abcdefghijklmNOPQRSTUVWXYZ0123456789+/"} {
		for range 1000 {
			text := make([]byte, 24)
			for i := range text {
				text[i] = alphabet[random.IntN(len(alphabet))]
			}
			if Bits(text) <= dearest {
				t.Fatalf("%s costs %.1f bits, and a name %.1f", text, Bits(text), dearest)
			}
		}
	}
}

func TestCamelCaseCostsWhatSnakeCaseDoes(t *testing.T) {
	camel, snake := "readAPIKeyFile", "read_api_key_file"
	total := func(text string) int { return int(Bits([]byte(text))*float64(len(text))*Scale + 0.5) }
	if total(camel) != total(snake) {
		t.Errorf("%d steps, and %d", total(camel), total(snake))
	}
}

func TestTheTableHasAnEntryForEachThreeSymbols(t *testing.T) {
	if len(table) != Symbols*Symbols*Symbols {
		t.Errorf("it has %d; run go generate", len(table))
	}
}
