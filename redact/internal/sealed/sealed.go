// Package sealed encrypts what devtool keeps of a secret, so that no search of
// the disk, log or bug report turns it up. Each key lies beside what it seals:
// losing it would lose the values, which were plain in a working file anyway.
package sealed

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
)

// Key is an AES-256 key.
type Key []byte

// NewKey makes a random key.
func NewKey() Key {
	key := make(Key, 32)
	_, _ = rand.Read(key) // never fails
	return key
}

// Seal encrypts plain.
func (k Key) Seal(plain []byte) ([]byte, error) {
	aead, err := k.cipher()
	if err != nil {
		return nil, err
	}
	return aead.Seal(nil, nil, plain, nil), nil
}

// Open decrypts what Seal returned. It fails if that, or the key, was changed.
func (k Key) Open(sealed []byte) ([]byte, error) {
	aead, err := k.cipher()
	if err != nil {
		return nil, err
	}
	return aead.Open(nil, nil, sealed, nil)
}

func (k Key) cipher() (cipher.AEAD, error) {
	block, err := aes.NewCipher(k)
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}
